import Database from "better-sqlite3";
import type { Step } from "@/lib/bundle";
import type { TaskDetail } from "@/lib/pack";

export type EpisodeId = { id: string; trial: number };

/** Holds steps and their tasks on disk, since they may come in any order, and hands them back an episode at a time. */
export class StepSpool {
  /** SQLite gives a database with no name a temporary file, which goes when the process does. */
  private readonly db = new Database("");
  private readonly insert: Database.Statement;
  private readonly select: Database.Statement<[string, number], string>;
  private readonly insertTask: Database.Statement;
  private readonly selectTasks: Database.Statement<[string, number], string>;
  private readonly names = new Set<string>();

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE step (episode TEXT, trial INTEGER, step INTEGER, body TEXT, UNIQUE (episode, trial, step));
      CREATE TABLE task (episode TEXT, trial INTEGER, body TEXT); CREATE INDEX task_by_episode ON task (episode, trial)`);
    this.insertTask = this.db.prepare("INSERT INTO task VALUES (?, ?, ?)");
    this.selectTasks = this.db
      .prepare<[string, number], string>("SELECT body FROM task WHERE episode = ? AND trial = ? ORDER BY rowid")
      .pluck();
    this.insert = this.db.prepare("INSERT OR IGNORE INTO step VALUES (?, ?, ?, ?)");
    this.select = this.db
      .prepare<[string, number], string>("SELECT body FROM step WHERE episode = ? AND trial = ? ORDER BY step")
      .pluck();
  }

  /** False if that step of that episode is already held. */
  add(step: Step): boolean {
    this.names.add(`${step.trial ?? 0} ${step.episode}`);
    return this.insert.run(step.episode, step.trial ?? 0, step.step, JSON.stringify(step)).changes > 0;
  }

  has({ id, trial }: EpisodeId): boolean {
    return this.names.size > 0 && this.names.has(`${trial} ${id}`);
  }

  addTask(task: TaskDetail): void {
    this.insertTask.run(task.episode, task.trial, JSON.stringify(task));
  }

  *tasks({ id, trial }: EpisodeId): Generator<TaskDetail> {
    for (const body of this.selectTasks.iterate(id, trial)) yield JSON.parse(body);
  }

  /** In the order in which they first appeared. */
  episodes(): EpisodeId[] {
    return this.db
      .prepare<[], EpisodeId>("SELECT episode AS id, trial FROM step GROUP BY episode, trial ORDER BY min(rowid)")
      .all();
  }

  *steps({ id, trial }: EpisodeId): Generator<Step> {
    for (const body of this.select.iterate(id, trial)) yield JSON.parse(body);
  }

  close(): void {
    this.db.close();
  }
}
