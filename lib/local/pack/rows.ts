import { textOf } from "@/lib/core/bundle";
import type { Diagnosis } from "@/lib/core/diagnosis";
import type { Journey } from "@/lib/core/funnel";
import type { Episode } from "@/lib/core/trace";
import { BLOCK_SIZE, compress } from "./blocks";
import { blocksOf } from "./episode-blocks";
import type { StoredDiagnosis, StoredTask, TaskDetail, TaskRow, ValueColumns } from "./schema";

const PREVIEW_CHARS = 240;

export type NewTask = Pick<TaskDetail, "track" | "status" | "score" | "scores" | "task"> &
  Partial<Pick<TaskRow, "miss" | "dispute">> &
  Omit<StoredTask, "task">;

export const storedLine = ({ task, result, extracted }: StoredTask): string =>
  JSON.stringify({ task: task === result ? undefined : task, result, extracted });

/** What the pipeline has found out about a graded task. */
export type Examination = {
  diagnosis: StoredDiagnosis | null;
  /** The keys of the prompts for its doubts that had no reply, where second opinions are looked up. */
  unanswered?: string[];
  /** For each of the diagnosis's facts, how many sessions lie between its telling and the question. */
  distances: (number | null)[];
  /** Null where the task does not count in the funnel. */
  journey: Journey | null;
  /** How many characters memory held at the time of the question. */
  memoryChars: number | null;
};

const preview = (value: unknown): string | null => (value === undefined ? null : textOf(value).slice(0, PREVIEW_CHARS));

export const STATEMENTS = {
  task: "INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
  cause: "UPDATE task SET cause = ?, causeStep = ?, gap = ?, lostAt = ? WHERE n = ?",
  scores: "UPDATE task SET scores = ? WHERE n = ?",
  diagnosis: "INSERT INTO diagnosis VALUES (?, ?)",
  need: "INSERT INTO need VALUES (?, ?, ?, ?, ?)",
  asked: "INSERT INTO asked VALUES (?, ?, ?)",
  slice: "INSERT OR IGNORE INTO slice VALUES (?, ?, ?)",
  values: "INSERT INTO task_value VALUES (?, ?, ?)",
  taskBlock: "INSERT INTO task_block VALUES (?, ?)",
  episode: "INSERT INTO episode VALUES (?, ?, ?, ?, ?, ?)",
  stepBlock: "INSERT INTO step_block VALUES (?, ?, ?)",
} as const;
type StatementName = keyof typeof STATEMENTS;

type Row = (string | number | Uint8Array | null)[];

/** The values that each statement is to be run with. It is plain data, so another thread can make it. */
export type PackRows = Map<StatementName, Row[]>;

/** Turns tasks and episodes into a pack's rows and compressed blocks, for `PackWriter` to store. */
export class RowMaker {
  private readonly rows: PackRows = new Map();
  private readonly slices = new Set<string>();
  private block: { first: number; lines: string[]; chars: number } | null = null;

  /** `n` must be one more than that of the task before. Returns the task's `StoredTask` as JSON. */
  addTask(
    n: number,
    { track, status, score, scores, miss, dispute, task, result, extracted }: NewTask,
    examined: Examination | null = null,
  ): string {
    const diagnosis = examined?.diagnosis;
    // A diagnosis that names no fact has only a cause and a gap, and the task's own row holds those.
    if (examined && diagnosis?.facts.length) this.addDiagnosis(n, diagnosis, examined.distances);
    for (const [name, value] of task.slices ? Object.entries(task.slices) : []) this.addSlice(track, name, value);
    this.add("task", [
      n,
      track,
      task.task,
      result?.trial ?? 0,
      task.episode ?? null,
      task.ability ?? null,
      task.slices ? JSON.stringify(task.slices) : null,
      preview(task.question),
      preview(task.gold),
      preview(extracted ?? result?.answer),
      status,
      score,
      JSON.stringify(scores),
      diagnosis?.cause ?? null,
      diagnosis?.step ?? null,
      diagnosis?.gap ?? null,
      miss ?? null,
      dispute ?? null,
      examined?.journey?.lostAt ?? null,
      task.step ?? null,
      task.cluster ?? null,
    ]);
    const line = storedLine({ task, result, extracted });
    this.block ??= { first: n, lines: [], chars: 0 };
    this.block.lines.push(line);
    this.block.chars += line.length;
    if (this.block.chars >= BLOCK_SIZE) this.closeBlock();
    return line;
  }

  /** For a task that was added before its episode was known. */
  setExamination(n: number, { diagnosis, distances, journey, memoryChars }: Examination): void {
    // Sizes within a tenth of each other share a band, in which their tasks are summed.
    if (memoryChars !== null) this.add("asked", [n, Math.round(Math.log1p(memoryChars) * 10), memoryChars]);
    if (!diagnosis) return;
    const { cause, step, gap } = diagnosis;
    if (cause || journey) this.add("cause", [cause, step, gap, journey?.lostAt ?? null, n]);
    this.addDiagnosis(n, diagnosis, distances);
  }

  setScores(n: number, scores: Record<string, number>): void {
    this.add("scores", [JSON.stringify(scores), n]);
  }

  addValues(track: string, metric: string, columns: ValueColumns): void {
    this.add("values", [track, metric, compress(JSON.stringify(columns))]);
  }

  addEpisode(n: number, { id, trial, hasSnapshots, steps, outline }: Episode): void {
    this.add("episode", [n, id, trial, steps.length, Number(hasSnapshots), compress(JSON.stringify(outline))]);
    for (const { firstStep, json } of blocksOf(steps)) this.add("stepBlock", [n, firstStep, compress(json)]);
  }

  finish(): PackRows {
    this.closeBlock();
    return this.rows;
  }

  private add(statement: StatementName, row: Row): void {
    this.rows.get(statement)?.push(row) ?? this.rows.set(statement, [row]);
  }

  private addSlice(track: string, name: string, value: string): void {
    const known = this.slices.size;
    if (this.slices.add(`${track}\n${name}\n${value}`).size > known) this.add("slice", [track, name, value]);
  }

  private closeBlock(): void {
    if (this.block) this.add("taskBlock", [this.block.first, compress(`${this.block.lines.join("\n")}\n`)]);
    this.block = null;
  }

  private addDiagnosis(n: number, diagnosis: Diagnosis, distances: Examination["distances"]): void {
    this.add("diagnosis", [n, JSON.stringify(diagnosis)]);
    for (const [at, { text, origin, lifeline, inMemory, inContext }] of diagnosis.facts.entries()) {
      const { lost } = lifeline;
      const sessions = distances[at] ?? null;
      // All that a probe shows of memory at the time of the question is whether the agent recalled the fact.
      const held = origin === "probe" ? inContext : inMemory;
      if (origin !== "protected" && (sessions !== null || lost !== null))
        this.add("need", [n, preview(text), sessions, held === null ? null : Number(held), lost]);
    }
  }
}
