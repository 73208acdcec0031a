import Database from "better-sqlite3";
import type { Step } from "@/lib/bundle";
import type { WrittenTask } from "@/lib/pack";

import { fromRuns, type Items, type Runs, toRuns } from "./snapshot-runs";

/** A step, whose snapshot may be given as runs of that of the step `base`. */
type Spooled = [step: Step, shared?: { base: number; runs: Runs }];

export type EpisodeId = { id: string; trial: number };

/** Holds steps and their tasks on disk, since they may come in any order, and hands them back an episode at a time. */
export class StepSpool {
  /** SQLite gives a database with no name a temporary file, which goes when the process does. */
  private readonly db = new Database("");
  private readonly insert: Database.Statement;
  private readonly select: Database.Statement<[string, number], string>;
  private readonly selectBases: Database.Statement<[string, number], number>;
  private readonly insertTask: Database.Statement;
  private readonly selectTasks: Database.Statement<[string, number], WrittenTask>;
  private last: { name: string; step: number; items: Items } | undefined;
  private readonly names = new Set<string>();

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE step (episode TEXT, trial INTEGER, step INTEGER, base INTEGER, body TEXT, UNIQUE (episode, trial, step));
      CREATE TABLE task (n INTEGER PRIMARY KEY, track TEXT, episode TEXT, trial INTEGER, status TEXT, line TEXT);
      CREATE INDEX task_by_episode ON task (episode, trial)`);
    this.selectBases = this.db
      .prepare<[string, number], number>("SELECT base FROM step WHERE episode = ? AND trial = ? AND base NOT NULL")
      .pluck();
    this.insertTask = this.db.prepare("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?)");
    this.selectTasks = this.db.prepare("SELECT * FROM task WHERE episode = ? AND trial = ? ORDER BY n");
    this.insert = this.db.prepare("INSERT OR IGNORE INTO step VALUES (?, ?, ?, ?, ?)");
    this.select = this.db
      .prepare<[string, number], string>("SELECT body FROM step WHERE episode = ? AND trial = ? ORDER BY step")
      .pluck();
  }

  /** False if that step of that episode is already held. */
  add(step: Step): boolean {
    const name = `${step.trial ?? 0} ${step.episode}`;
    const { memory } = step;
    const last = this.last?.name === name && this.last.step < step.step ? this.last : undefined;
    const shared = last && Array.isArray(memory) ? { base: last.step, runs: toRuns(memory, last.items) } : undefined;
    const body = JSON.stringify(shared ? [{ ...step, memory: undefined }, shared] : [step]);
    if (this.insert.run(step.episode, step.trial ?? 0, step.step, shared?.base ?? null, body).changes === 0)
      return false;
    this.names.add(name);
    if (Array.isArray(memory)) this.last = { name, step: step.step, items: memory };
    return true;
  }

  has({ id, trial }: EpisodeId): boolean {
    return this.names.size > 0 && this.names.has(`${trial} ${id}`);
  }

  addTask({ n, track, episode, trial, status, line }: WrittenTask): void {
    this.insertTask.run(n, track, episode, trial, status, line);
  }

  tasks({ id, trial }: EpisodeId): Iterable<WrittenTask> {
    return this.selectTasks.iterate(id, trial);
  }

  /** In the order in which they first appeared. */
  episodes(): EpisodeId[] {
    return this.db
      .prepare<[], EpisodeId>("SELECT episode AS id, trial FROM step GROUP BY episode, trial ORDER BY min(rowid)")
      .all();
  }

  *steps({ id, trial }: EpisodeId): Generator<Step> {
    const bases = new Map<number, Items>(this.selectBases.all(id, trial).map((base) => [base, []]));
    for (const body of this.select.iterate(id, trial)) {
      const [step, shared]: Spooled = JSON.parse(body);
      if (shared) {
        step.memory = fromRuns(shared.runs, bases.get(shared.base) ?? []);
        bases.delete(shared.base);
      }
      if (bases.has(step.step) && Array.isArray(step.memory)) bases.set(step.step, step.memory);
      yield step;
    }
  }

  close(): void {
    this.db.close();
  }
}
