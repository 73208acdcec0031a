import Database from "better-sqlite3";
import { textOf } from "@/lib/bundle";
import { type Episode, MemoryState } from "@/lib/trace";
import { compress } from "./blocks";
import { Pack } from "./reader";
import { EPISODE_INDEX, INDEXES, PACK_VERSION, type StoredTask, TABLES, type TaskDetail, type TaskRow } from "./schema";

const BLOCK_CHARS = 96 * 1024;
const PREVIEW_CHARS = 240;

export type NewTask = Pick<TaskDetail, "track" | "status" | "score" | "scores" | "task"> & Omit<StoredTask, "task">;

const preview = (value: unknown): string | null => (value === undefined ? null : textOf(value).slice(0, PREVIEW_CHARS));

/** Writes a pack once. Nothing is durable or readable by others until `finish`, and the caller then moves it into place. */
export class PackWriter {
  private readonly db: Database.Database;
  private readonly statements;
  private tasks = 0;
  private episodes = 0;
  private block = { first: 0, chars: 0, lines: [] as string[] };

  constructor(location: string) {
    this.db = new Database(location);
    this.db.exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA user_version = ${PACK_VERSION}; BEGIN; ${TABLES}`);
    this.statements = {
      task: this.db.prepare("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?)"),
      taskBlock: this.db.prepare("INSERT INTO task_block VALUES (?, ?)"),
      scores: this.db.prepare("UPDATE task SET scores = ? WHERE n = ?"),
      episode: this.db.prepare("INSERT INTO episode VALUES (?, ?, ?, ?, ?, ?)"),
      stepBlock: this.db.prepare("INSERT INTO step_block VALUES (?, ?, ?)"),
    };
  }

  addTask({ track, status, score, scores, task, result, extracted }: NewTask): void {
    this.statements.task.run(
      this.tasks++,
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
      this.block.first,
    );
    const stored: StoredTask = { task: task === result ? undefined : task, result, extracted };
    const line = JSON.stringify(stored);
    this.block.lines.push(line);
    this.block.chars += line.length;
    if (this.block.chars >= BLOCK_CHARS) this.flushTasks();
  }

  /** Reads back the tasks written so far, for the work that needs a task and its episode together. */
  readBack(): Pack {
    this.flushTasks();
    this.db.exec(EPISODE_INDEX);
    return new Pack(this.db);
  }

  setScores({ n }: Pick<TaskRow, "n">, scores: Record<string, number>): void {
    this.statements.scores.run(JSON.stringify(scores), n);
  }

  /** A block closes once its steps outweigh its snapshot, so snapshots at most double an episode's size. */
  addEpisode({ id, trial, hasSnapshots, steps, outline }: Episode): void {
    const n = this.episodes++;
    this.statements.episode.run(n, id, trial, steps.length, Number(hasSnapshots), compress(JSON.stringify(outline)));
    const memory = new MemoryState();
    let block: { firstStep: number; snapshot: string; steps: string[]; chars: number } | null = null;
    for (const step of steps) {
      block ??= { firstStep: step.step, snapshot: JSON.stringify(memory.list()), steps: [], chars: 0 };
      const text = JSON.stringify(step);
      block.steps.push(text);
      block.chars += text.length;
      memory.apply(step.delta);
      if (block.chars < Math.max(BLOCK_CHARS, block.snapshot.length) && step !== steps.at(-1)) continue;
      this.statements.stepBlock.run(
        n,
        block.firstStep,
        compress(`{"memory":${block.snapshot},"steps":[${block.steps}]}`),
      );
      block = null;
    }
  }

  finish(): void {
    this.flushTasks();
    this.db.exec(`${INDEXES}; COMMIT`);
  }

  close(): void {
    this.db.close();
  }

  private flushTasks(): void {
    if (this.block.lines.length) this.statements.taskBlock.run(this.block.first, compress(this.block.lines.join("\n")));
    this.block = { first: this.tasks, chars: 0, lines: [] };
  }
}
