import { textOf } from "@/lib/core/bundle";
import type { Diagnosis } from "@/lib/core/diagnosis";
import type { Journey } from "@/lib/core/funnel";
import { Database } from "@/lib/local/sqlite";
import { compress } from "./blocks";
import { Compressor } from "./compressor";
import type { EncodedEpisode } from "./episode-blocks";
import {
  INDEXES,
  PACK_VERSION,
  ROLLUPS,
  type StoredDiagnosis,
  type StoredTask,
  TABLES,
  type TaskDetail,
  type TaskRow,
  type ValueColumns,
} from "./schema";
import { TaskBlocks } from "./task-blocks";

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

/** Writes a pack once. Nothing is durable or readable by others until `finish`, and the caller then moves it into place. */
export class PackWriter {
  private readonly db: Database;
  private readonly statements;
  private readonly slices = new Map<string, [track: string, name: string, value: string]>();
  private tasks = 0;
  private episodes = 0;
  readonly compressor = new Compressor();
  private readonly blocks: TaskBlocks = new TaskBlocks((first, bytes) =>
    this.compressor.add(bytes, (body) => this.statements.taskBlock.run(first, body)),
  );

  constructor(location: string) {
    this.db = new Database(location);
    this.db.exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA temp.journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA user_version = ${PACK_VERSION}; BEGIN; ${TABLES}`);
    this.statements = {
      task: this.db.prepare("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
      cause: this.db.prepare("UPDATE task SET cause = ?, causeStep = ?, gap = ?, lostAt = ? WHERE n = ?"),
      diagnosis: this.db.prepare("INSERT INTO diagnosis VALUES (?, ?)"),
      need: this.db.prepare("INSERT INTO need VALUES (?, ?, ?, ?, ?)"),
      asked: this.db.prepare("INSERT INTO asked VALUES (?, ?, ?)"),
      slice: this.db.prepare("INSERT INTO slice VALUES (?, ?, ?)"),
      values: this.db.prepare("INSERT INTO task_value VALUES (?, ?, ?)"),
      taskBlock: this.db.prepare("INSERT INTO task_block VALUES (?, ?)"),
      scores: this.db.prepare("UPDATE task SET scores = ? WHERE n = ?"),
      episode: this.db.prepare("INSERT INTO episode VALUES (?, ?, ?, ?, ?, ?)"),
      stepBlock: this.db.prepare("INSERT INTO step_block VALUES (?, ?, ?)"),
    };
  }

  /** Returns its `StoredTask` as JSON. */
  addTask(
    { track, status, score, scores, miss, dispute, task, result, extracted }: NewTask,
    examined: Examination | null = null,
  ): string {
    const n = this.tasks++;
    const diagnosis = examined?.diagnosis;
    // A diagnosis that names no fact has only a cause and a gap, and the task's own row holds those.
    if (examined && diagnosis?.facts.length) this.addDiagnosis(n, diagnosis, examined.distances);
    for (const [name, value] of task.slices ? Object.entries(task.slices) : [])
      this.slices.set(`${track}\n${name}\n${value}`, [track, name, value]);
    this.statements.task.run(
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
    );
    const line = storedLine({ task, result, extracted });
    this.blocks.add(line);
    return line;
  }

  /** For a task that was added before its episode was known. */
  setExamination(n: number, { diagnosis, distances, journey, memoryChars }: Examination): void {
    // Sizes within a tenth of each other share a band, in which their tasks are summed.
    if (memoryChars !== null) this.statements.asked.run(n, Math.round(Math.log1p(memoryChars) * 10), memoryChars);
    if (!diagnosis) return;
    const { cause, step, gap } = diagnosis;
    if (cause || journey) this.statements.cause.run(cause, step, gap, journey?.lostAt ?? null, n);
    this.addDiagnosis(n, diagnosis, distances);
  }

  addValues(track: string, metric: string, columns: ValueColumns): void {
    this.statements.values.run(track, metric, compress(JSON.stringify(columns)));
  }

  setScores({ n }: Pick<TaskRow, "n">, scores: Record<string, number>): void {
    this.statements.scores.run(JSON.stringify(scores), n);
  }

  async addEpisode({ id, trial, hasSnapshots, stepCount, outline, blocks }: EncodedEpisode): Promise<void> {
    const n = this.episodes++;
    this.statements.episode.run(n, id, trial, stepCount, Number(hasSnapshots), compress(outline));
    for (const { firstStep, json } of blocks) {
      this.compressor.add(Buffer.from(json), (body) => this.statements.stepBlock.run(n, firstStep, body));
      if (this.compressor.isFull) await this.compressor.drain();
    }
  }

  async finish(): Promise<void> {
    for (const slice of this.slices.values()) this.statements.slice.run(slice);
    this.blocks.close();
    await this.compressor.drain(0);
    this.db.exec(`${INDEXES}; ${ROLLUPS}; COMMIT`);
  }

  close(): void {
    this.db.close();
  }

  private addDiagnosis(n: number, diagnosis: Diagnosis, distances: Examination["distances"]): void {
    this.statements.diagnosis.run(n, JSON.stringify(diagnosis));
    for (const [at, { text, origin, lifeline, inMemory, inContext }] of diagnosis.facts.entries()) {
      const { lost } = lifeline;
      const sessions = distances[at] ?? null;
      // All that a probe shows of memory at the time of the question is whether the agent recalled the fact.
      const held = origin === "probe" ? inContext : inMemory;
      if (origin !== "protected" && (sessions !== null || lost !== null))
        this.statements.need.run(n, preview(text), sessions, held === null ? null : Number(held), lost);
    }
  }
}
