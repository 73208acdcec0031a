import Database from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { MemoryState, type ReplayedStep } from "@/lib/trace";
import { decompress } from "./blocks";
import type { EpisodeOutline, EpisodeRow, StepBlock, StepDetail, StoredTask, TaskDetail, TaskRow } from "./schema";
import { type TaskFilter, type TaskQuery, whereOf } from "./task-filter";

type RawTask = Omit<TaskRow, "slices" | "scores"> & { slices: string | null; scores: string; block: number };
type RawEpisode = Omit<EpisodeRow, "hasSnapshots"> & { hasSnapshots: number };
type Body = { body: Buffer };

export type TaskPage = { rows: TaskRow[]; total: number };

const toRow = ({ block: _block, slices, scores, ...row }: RawTask): TaskRow => ({
  ...row,
  slices: slices ? JSON.parse(slices) : {},
  scores: JSON.parse(scores),
});

const toEpisode = ({ id, trial, steps, hasSnapshots }: RawEpisode): EpisodeRow => ({
  id,
  trial,
  steps,
  hasSnapshots: hasSnapshots > 0,
});

/** One scoring's tasks and steps. It decides nothing about who may read them. */
export class Pack {
  private readonly prepared = new Map<string, Database.Statement<unknown[]>>();
  private readonly taskBlocks = new LRUCache<number, string[]>({
    max: 16,
    memoMethod: (first) =>
      decompress(this.one<Body>("SELECT body FROM task_block WHERE first = ?", first)?.body ?? Buffer.of()).split("\n"),
  });

  constructor(private readonly db: Database.Database) {}

  static open(location: string): Pack {
    return new Pack(new Database(location, { readonly: true, fileMustExist: true }));
  }

  close(): void {
    this.db.close();
  }

  page({ sort, order, page, size, ...filter }: TaskQuery): TaskPage {
    const { where, values } = whereOf(filter);
    const ordering = sort === "n" ? `n ${order}` : `${sort} ${order} NULLS LAST, n`;
    const chosen = `SELECT n FROM task WHERE ${where} ORDER BY ${ordering} LIMIT ? OFFSET ?`;
    const rows = this.all<RawTask>(
      `SELECT * FROM task WHERE n IN (${chosen}) ORDER BY ${ordering}`,
      ...values,
      size,
      (page - 1) * size,
    );
    return { rows: rows.map(toRow), total: this.count(filter) };
  }

  count(filter: TaskFilter): number {
    const { where, values } = whereOf(filter);
    return this.one<{ total: number }>(`SELECT count(*) AS total FROM task WHERE ${where}`, ...values)?.total ?? 0;
  }

  /** Every matching row in the order of the upload, a batch in memory at a time. */
  *rows(filter: TaskFilter = {}): Generator<TaskRow> {
    const { where, values } = whereOf(filter);
    for (let after = -1; ; ) {
      const batch = this.all<RawTask>(
        `SELECT * FROM task NOT INDEXED WHERE n > ? AND ${where} ORDER BY n LIMIT 2000`,
        after,
        ...values,
      );
      const last = batch.at(-1);
      if (!last) return;
      yield* batch.map(toRow);
      after = last.n;
    }
  }

  /** Every trial of the tasks with this id, on any track. */
  rowsWithId(id: string): TaskRow[] {
    return this.all<RawTask>("SELECT * FROM task WHERE id = ? ORDER BY track, trial", id).map(toRow);
  }

  rowsOfEpisode(episode: string, trial: number): TaskRow[] {
    return this.all<RawTask>("SELECT * FROM task WHERE episode = ? AND trial = ? ORDER BY n", episode, trial).map(
      toRow,
    );
  }

  detail(row: TaskRow): TaskDetail {
    const first = this.one<{ block: number }>("SELECT block FROM task WHERE n = ?", row.n)?.block ?? 0;
    const { task, result, extracted }: StoredTask = JSON.parse(this.taskBlocks.memo(first)[row.n - first] ?? "{}");
    return { ...row, task: task ?? result ?? { task: row.id }, result: result ?? null, extracted: extracted ?? null };
  }

  episodes(limit = -1, offset = 0): EpisodeRow[] {
    return this.all<RawEpisode>(
      "SELECT id, trial, steps, hasSnapshots FROM episode ORDER BY n LIMIT ? OFFSET ?",
      limit,
      offset,
    ).map(toEpisode);
  }

  episode(id: string, trial: number): EpisodeOutline | null {
    const found = this.one<RawEpisode & { outline: Buffer }>(
      "SELECT * FROM episode WHERE id = ? AND trial = ?",
      id,
      trial,
    );
    return found ? { ...toEpisode(found), outline: JSON.parse(decompress(found.outline)) } : null;
  }

  /** A step, with the memory before and after it. */
  step(episode: string, trial: number, number: number): StepDetail | null {
    const found = this.one<Body>(
      `${STEP_BLOCKS} AND firstStep <= ? ORDER BY firstStep DESC LIMIT 1`,
      episode,
      trial,
      number,
    );
    if (!found) return null;
    const block: StepBlock = JSON.parse(decompress(found.body));
    const memory = new MemoryState(block.memory);
    for (const step of block.steps) {
      const before = step.step === number ? memory.list() : null;
      memory.apply(step.delta);
      if (before) return { step, before, after: memory.list() };
    }
    return null;
  }

  *steps(episode: string, trial: number): Generator<ReplayedStep> {
    for (const { body } of this.all<Body>(`${STEP_BLOCKS} ORDER BY firstStep`, episode, trial)) {
      const block: StepBlock = JSON.parse(decompress(body));
      yield* block.steps;
    }
  }

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    const statement = this.prepared.get(sql) ?? this.db.prepare(sql);
    this.prepared.set(sql, statement);
    // A pack is our own writer's output, so its rows need no parsing.
    return statement.all(...values) as Row[];
  }

  private one<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }
}

const STEP_BLOCKS = "SELECT body FROM step_block WHERE episode = (SELECT n FROM episode WHERE id = ? AND trial = ?)";
