import { LRUCache } from "lru-cache";
import type { Cause, Task } from "@/lib/core/bundle";
import { unexplained } from "@/lib/core/diagnosis";
import { MemoryState, type ReplayedStep } from "@/lib/core/trace";
import { decompress } from "./blocks";
import { Connection } from "./connection";
import { Overview } from "./overview";
import type {
  DoubtCount,
  EpisodeOutline,
  EpisodeRow,
  Status,
  StepBlock,
  StepDetail,
  StoredTask,
  TaskDetail,
  TaskLines,
  TaskRow,
} from "./schema";
import { TaskBlock } from "./task-block";
import {
  isRolledUp,
  orderOf,
  sortKeyOf,
  type TaskFilter,
  type TaskOrder,
  type TaskQuery,
  type WithNotes,
  whereOf,
} from "./task-filter";

type RawTask = Omit<TaskRow, "slices" | "scores"> & { slices: string | null; scores: string };
type RawEpisode = Omit<EpisodeRow, "hasSnapshots"> & { hasSnapshots: number };
type Body = { body: Buffer };
type BriefRow = Pick<TaskRow, "n" | "track" | "id" | "episode" | "trial" | "status" | "score">;

/** A graded row of an episode, with the step at which its task was asked and the cluster that the key gives it. */
export type Asking = Omit<BriefRow, "track"> & { episode: string } & Pick<Task, "step" | "cluster">;

/** The columns of a `TaskRow`. `json_each` has an `id` too. */
const ROW = `n, track, task.id, trial, episode, ability, slices, question, gold, answer, status, score, scores, cause, causeStep,
  gap, miss, dispute, lostAt`;

/** How many rows a long read holds at once. */
const BATCH = 500;

export type TaskPage = { rows: TaskRow[]; total: number };
export type Neighbours = { previous: TaskRow | null; next: TaskRow | null };

const toRow = (row: RawTask): TaskRow => ({
  ...row,
  slices: row.slices ? JSON.parse(row.slices) : {},
  scores: JSON.parse(row.scores),
});

const toEpisode = ({ id, trial, steps, hasSnapshots }: RawEpisode): EpisodeRow => ({
  id,
  trial,
  steps,
  hasSnapshots: hasSnapshots > 0,
});

/** One scoring's tasks and steps. It decides nothing about who may read them. */
export class Pack {
  /** Counts, losses, retention and folded values. */
  readonly overview: Overview;
  /** Whatever reads many tasks reads them in order. */
  private lastBlock: TaskBlock | undefined;

  /** The last blocks read stay unpacked, since the next step is nearly always in one of them. */
  private readonly stepBlocks = new LRUCache<number, StepBlock>({
    max: 2,
    memoMethod: (id) =>
      JSON.parse(decompress(this.db.one<Body>("SELECT body FROM step_block WHERE rowid = ?", id)?.body ?? Buffer.of())),
  });

  constructor(private readonly db: Connection) {
    this.overview = new Overview(db);
  }

  /** `searchIndex` is a file from `buildSearchIndex`. With it, `q` also finds retrieved text and whole answers. */
  static open(location: string, searchIndex?: string): Pack {
    return new Pack(Connection.open(location, searchIndex));
  }

  close(): void {
    this.db.close();
  }

  page({ sort, order, page, size, ...filter }: TaskQuery & WithNotes): TaskPage {
    const { where, values } = whereOf(filter, this.db.searchable);
    const ordering = orderOf({ sort, order, notes: filter.notes });
    const chosen = `SELECT n FROM task WHERE ${where} ORDER BY ${ordering} LIMIT ? OFFSET ?`;
    const rows = this.db.all<RawTask>(
      `SELECT ${ROW} FROM task WHERE n IN (${chosen}) ORDER BY ${ordering}`,
      ...values,
      size,
      (page - 1) * size,
    );
    return { rows: rows.map(toRow), total: this.count(filter) };
  }

  /** The rows on either side of one in a filtered, sorted list. The row itself need not pass the filter. */
  neighbours(
    { n }: Pick<TaskRow, "n">,
    { sort = "n", order = "asc", ...filter }: TaskFilter & Partial<TaskOrder> & WithNotes,
  ): Neighbours {
    const { where, values } = whereOf(filter, this.db.searchable);
    const key = sortKeyOf(sort, filter.notes);
    const here = this.db.one<{ key: unknown }>(`SELECT ${key} AS key FROM task WHERE n = ?`, n)?.key ?? null;
    const nearest = (backwards: boolean): TaskRow | null => {
      const beyond = (order === "asc") === backwards ? "<" : ">";
      const tied = `${key} IS @here AND n ${backwards ? "<" : ">"} @n`;
      const acrossNulls = backwards ? `@here IS NULL AND ${key} IS NOT NULL` : `@here IS NOT NULL AND ${key} IS NULL`;
      const side = sort === "n" ? `n ${beyond} @n` : `${key} ${beyond} @here OR ${tied} OR ${acrossNulls}`;
      const chosen = `SELECT n FROM task WHERE ${where} AND (${side}) ORDER BY ${orderOf({ sort, order, notes: filter.notes }, backwards)} LIMIT 1`;
      const found = this.db.one<RawTask>(`SELECT ${ROW} FROM task WHERE n = (${chosen})`, ...values, { n, here });
      return found ? toRow(found) : null;
    };
    return { previous: nearest(true), next: nearest(false) };
  }

  /** Every matching row in the list's order. Only their positions are held at once. */
  *sortedRows(list: TaskFilter & TaskOrder & WithNotes): Generator<TaskRow> {
    const { where, values } = whereOf(list, this.db.searchable);
    const positions = this.db.column<number>(`SELECT n FROM task WHERE ${where} ORDER BY ${orderOf(list)}`, ...values);
    for (let at = 0; at < positions.length; at += BATCH) {
      const batch = JSON.stringify(positions.slice(at, at + BATCH));
      // CROSS JOIN keeps the order of its left side.
      yield* this.db.all<RawTask>(`SELECT ${ROW} FROM json_each(?) CROSS JOIN task ON n = value`, batch).map(toRow);
    }
  }

  count(filter: TaskFilter & WithNotes): number {
    const { where, values } = whereOf(filter, this.db.searchable);
    const from = isRolledUp(filter) ? "total(tasks) AS total FROM task_count" : "count(*) AS total FROM task";
    return this.db.one<{ total: number }>(`SELECT ${from} WHERE ${where}`, ...values)?.total ?? 0;
  }

  /** Every matching row in the order of the upload, a batch in memory at a time. */
  *rows(filter: TaskFilter = {}): Generator<TaskRow> {
    for (const row of this.scan<RawTask>(ROW, filter)) yield toRow(row);
  }

  /** The same without texts and scores by metric, which is several times quicker. */
  briefRows(filter: TaskFilter = {}): Generator<BriefRow> {
    return this.scan("n, track, id, episode, trial, status, score", filter);
  }

  private *scan<Row extends { n: number }>(columns: string, filter: TaskFilter): Generator<Row> {
    const { where, values } = whereOf(filter, this.db.searchable);
    for (let after = -1; ; ) {
      const batch = this.db.all<Row>(
        `SELECT ${columns} FROM task NOT INDEXED WHERE n > ? AND ${where} ORDER BY n LIMIT ${BATCH}`,
        after,
        ...values,
      );
      const last = batch.at(-1);
      if (!last) return;
      yield* batch;
      after = last.n;
    }
  }

  /** Every trial of the tasks with this id, on any track. */
  rowsWithId(id: string): TaskRow[] {
    return this.db.all<RawTask>(`SELECT ${ROW} FROM task WHERE id = ? ORDER BY track, trial`, id).map(toRow);
  }

  rowsOfEpisode(episode: string, trial: number): TaskRow[] {
    return this.db
      .all<RawTask>(`SELECT ${ROW} FROM task WHERE episode = ? AND trial = ? ORDER BY n`, episode, trial)
      .map(toRow);
  }

  /** The rows with a fact in doubt, an episode's together. */
  rowsInDoubt(track: string): TaskRow[] {
    return this.db.all<RawTask>(`SELECT ${ROW} ${IN_DOUBT} AND track = ? ORDER BY episode, trial, n`, track).map(toRow);
  }

  doubtCounts(): DoubtCount[] {
    const model = "body ->> '$.secondOpinion.model'";
    return this.db.all(
      `SELECT track, count(*) AS tasks, count(${model}) AS settled, max(${model}) AS model ${IN_DOUBT} GROUP BY track`,
    );
  }

  /** Of each graded row of a track, only what tells two runs apart. */
  *outcomes(track: string): Generator<Pick<TaskRow, "id" | "status" | "ability" | "cause">> {
    // As one text for each column, they leave SQLite in a third of the time that they take as rows.
    const [found = "[]"] = this.db.column<string>(
      `SELECT json_array(json_group_array(id), json_group_array(status), json_group_array(ability), json_group_array(cause))
       FROM task NOT INDEXED WHERE track = ? AND status NOT IN ('missing', 'ungraded')`,
      track,
    );
    const [ids, statuses, abilities, causes]: [string[], Status[], (string | null)[], (Cause | null)[]] =
      JSON.parse(found);
    for (const [at, id] of ids.entries())
      yield { id, status: statuses[at] ?? "passed", ability: abilities[at] ?? null, cause: causes[at] ?? null };
  }

  /** A track's graded rows that belong to an episode, in the order of the upload. */
  *askings(track: string): Generator<Asking> {
    type Found = BriefRow & { step: number | null; cluster: string | null };
    for (const row of this.scan<Found>("n, id, episode, trial, status, score, askedAt AS step, cluster", { track })) {
      const { n, id, episode, trial, status, score } = row;
      if (episode === null || status === "missing" || status === "ungraded") continue;
      // A pack of version 1 has these two only in the task's line, which takes several times as long to read.
      const { step, cluster } = this.db.version === 1 ? this.lines(row).task : row;
      yield { n, id, episode, trial, status, score, step: step ?? undefined, cluster: cluster ?? undefined };
    }
  }

  /** The key's line and the upload's, whole. */
  lines({ n, id }: Pick<TaskRow, "n" | "id">): TaskLines {
    const { task, result, extracted }: StoredTask = JSON.parse(
      this.lastBlock?.line(n) ?? this.openBlock(n)?.line(n) ?? "{}",
    );
    return { task: task ?? result ?? { task: id }, result: result ?? null, extracted: extracted ?? null };
  }

  detail(row: TaskRow): TaskDetail {
    const found = this.db.one<{ body: string }>("SELECT body FROM diagnosis WHERE n = ?", row.n);
    const diagnosis = found ? JSON.parse(found.body) : row.gap && unexplained(row.gap);
    return { ...row, ...this.lines(row), diagnosis };
  }

  private openBlock(n: number): TaskBlock | undefined {
    const found = this.db.one<Body & { first: number }>(
      "SELECT * FROM task_block WHERE first <= ? ORDER BY first DESC LIMIT 1",
      n,
    );
    this.lastBlock = found && new TaskBlock(found.first, found.body);
    return this.lastBlock;
  }

  episodeCount(): number {
    return this.db.one<{ total: number }>("SELECT count(*) AS total FROM episode")?.total ?? 0;
  }

  episodes(limit = -1, offset = 0): EpisodeRow[] {
    return this.db
      .all<RawEpisode>("SELECT id, trial, steps, hasSnapshots FROM episode ORDER BY n LIMIT ? OFFSET ?", limit, offset)
      .map(toEpisode);
  }

  episode(id: string, trial: number): EpisodeOutline | null {
    const found = this.db.one<RawEpisode & { outline: Buffer }>(
      "SELECT * FROM episode WHERE id = ? AND trial = ?",
      id,
      trial,
    );
    return found ? { ...toEpisode(found), outline: JSON.parse(decompress(found.outline)) } : null;
  }

  /** A step, with the memory before and after it. */
  step(episode: string, trial: number, number: number): StepDetail | null {
    const found = this.db.one<{ id: number }>(
      `SELECT rowid AS id ${STEP_BLOCKS} AND firstStep <= ? ORDER BY firstStep DESC LIMIT 1`,
      episode,
      trial,
      number,
    );
    if (!found) return null;
    const block = this.stepBlocks.memo(found.id);
    const memory = new MemoryState(block.memory);
    for (const step of block.steps) {
      const before = step.step === number ? memory.list() : null;
      memory.apply(step.delta);
      if (before) return { step, before, after: memory.list() };
    }
    return null;
  }

  *steps(episode: string, trial: number): Generator<ReplayedStep> {
    for (const { body } of this.db.all<Body>(`SELECT body ${STEP_BLOCKS} ORDER BY firstStep`, episode, trial)) {
      const block: StepBlock = JSON.parse(decompress(body));
      yield* block.steps;
    }
  }
}

/** A quotation mark within a JSON string is escaped, so these texts can only be the names of fields. */
const IN_DOUBT = `FROM diagnosis JOIN task USING (n) WHERE (instr(body, '"doubtful":true') OR instr(body, '"secondOpinion":{'))`;
const STEP_BLOCKS = "FROM step_block WHERE episode = (SELECT n FROM episode WHERE id = ? AND trial = ?)";
