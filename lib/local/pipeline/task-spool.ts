import { Database, type Statement } from "@/lib/local/sqlite";
import { type EpisodeId, nameOf } from "./episode-id";
import type { Counted } from "./failure-tally";

/** `line` is its `StoredTask` as JSON, and null where it needs no diagnosis. */
export type WaitingTask = Counted & { n: number; id: string; line: string | null };

type Waiting = EpisodeId & { tasks: number[]; chars: number };

/** Holds graded tasks on disk until their episode has been read. */
export class TaskSpool {
  /** SQLite gives a database with no name a temporary file, which goes when the process does. */
  private readonly db = new Database("");
  private readonly insert: Statement;
  private readonly select: Statement<[number], WaitingTask>;
  private readonly waiting = new Map<string, Waiting>();

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE task (n INTEGER PRIMARY KEY, track TEXT, id TEXT, status TEXT, ability TEXT, miss TEXT, line TEXT)`);
    this.insert = this.db.prepare("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?)");
    this.select = this.db.prepare("SELECT * FROM task WHERE n = ?");
  }

  add(episode: EpisodeId, { n, track, id, status, ability, miss, line }: WaitingTask): void {
    this.insert.run(n, track, id, status, ability, miss, line);
    const name = nameOf(episode);
    const waiting = this.waiting.get(name) ?? { ...episode, tasks: [], chars: 0 };
    if (waiting.tasks.push(n) === 1) this.waiting.set(name, waiting);
    waiting.chars += line?.length ?? 0;
  }

  /** Those whose tasks have not been taken. */
  episodes(): EpisodeId[] {
    return [...this.waiting.values()];
  }

  /** The episode's tasks, which are read from disk as they are iterated, and their size. */
  take(episode: EpisodeId): { tasks: Iterable<WaitingTask>; chars: number } {
    const { tasks = [], chars = 0 } = this.waiting.get(nameOf(episode)) ?? {};
    this.waiting.delete(nameOf(episode));
    return { tasks: this.read(tasks), chars };
  }

  private *read(tasks: readonly number[]): Generator<WaitingTask> {
    for (const n of tasks) {
      const task = this.select.get(n);
      if (task) yield task;
    }
  }

  close(): void {
    this.db.close();
  }
}
