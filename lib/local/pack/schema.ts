import type { Cause, CauseCounts, Dispute, LostAt, Miss, MissCounts, Result, Task } from "@/lib/core/bundle";
import type { Diagnosis, Gap } from "@/lib/core/diagnosis";
import type { Entry, ReplayedStep, StepOutline } from "@/lib/core/trace";

/** Stored as the file's `user_version`. `older-packs.ts` says how each earlier one is read. */
export const PACK_VERSION = 2;

export const TABLES = `
  CREATE TABLE task (
    n INTEGER PRIMARY KEY, track TEXT NOT NULL, id TEXT NOT NULL, trial INTEGER NOT NULL,
    episode TEXT, ability TEXT, slices TEXT, question TEXT, gold TEXT, answer TEXT,
    status TEXT NOT NULL, score REAL, scores TEXT NOT NULL, cause TEXT, causeStep INTEGER, gap TEXT,
    miss TEXT, dispute TEXT, lostAt TEXT, askedAt INTEGER, cluster TEXT
  );
  CREATE TABLE diagnosis (n INTEGER PRIMARY KEY, body TEXT NOT NULL);
  CREATE TEMP TABLE need (n INTEGER NOT NULL, fact TEXT NOT NULL, sessions INTEGER, held INTEGER, lost INTEGER);
  CREATE TEMP TABLE asked (n INTEGER PRIMARY KEY, band INTEGER NOT NULL, chars INTEGER NOT NULL);
  CREATE TABLE slice (track TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL);
  CREATE UNIQUE INDEX slice_once ON slice (track, name, value);
  CREATE TABLE task_value (track TEXT NOT NULL, metric TEXT NOT NULL, body BLOB NOT NULL, UNIQUE (track, metric));
  CREATE TABLE task_block (first INTEGER PRIMARY KEY, body BLOB NOT NULL);
  CREATE TABLE episode (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL, trial INTEGER NOT NULL,
    steps INTEGER NOT NULL, hasSnapshots INTEGER NOT NULL, outline BLOB NOT NULL, UNIQUE (id, trial)
  );
  CREATE TABLE step_block (episode INTEGER NOT NULL, firstStep INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (episode, firstStep));
`;

/** Built once the rows are in, which is several times quicker than keeping them up to date. */
export const INDEXES = `
  DROP INDEX slice_once;
  CREATE INDEX task_by_episode ON task (episode, trial);
  CREATE INDEX task_by_id ON task (id);
  CREATE INDEX task_by_outcome ON task (track, status, ability, cause, miss, dispute, lostAt, score);
  CREATE INDEX failure ON task (status) WHERE status = 'failed';
`;

const LOSSES = `episode, trial, lost AS step, count(DISTINCT fact) AS facts, count(DISTINCT n) AS tasks,
    count(DISTINCT n) FILTER (WHERE status = 'failed') AS failed, min(fact) AS example
  FROM need JOIN task USING (n) WHERE lost IS NOT NULL`;

/**
 * What the failure view reads, summed once so that its time does not depend on the number of tasks.
 * Tracks may share an episode, so each loss also has a row with no track, for all of them together.
 */
export const ROLLUPS = `
  CREATE TABLE task_count AS
    SELECT track, status, ability, cause, miss, dispute, lostAt, count(*) AS tasks
    FROM task GROUP BY track, status, ability, cause, miss, dispute, lostAt;
  CREATE TABLE loss AS
    SELECT track, ${LOSSES} GROUP BY track, episode, trial, lost
    UNION ALL SELECT NULL, ${LOSSES} GROUP BY episode, trial, lost;
  CREATE TABLE memory_size AS
    SELECT track, band, avg(chars) AS chars, count(*) AS tasks, count(*) FILTER (WHERE status <> 'failed') AS answered
    FROM asked JOIN task USING (n) GROUP BY track, band;
  CREATE TABLE retention AS
    SELECT track, ability, sessions, count(held) AS facts, total(held) AS held, count(DISTINCT n) AS tasks,
      count(DISTINCT n) FILTER (WHERE status <> 'failed') AS answered
    FROM need JOIN task USING (n) WHERE sessions >= 0 GROUP BY track, ability, sessions;
`;

/**
 * Missing (no line in the upload), ungraded (a line that no rule could grade) and failed stay distinct.
 * A wording miss is right by `match`, though its track's own rule scores it low. It is no failure, and has no cause.
 */
export const STATUSES = ["passed", "wording-miss", "failed", "ungraded", "missing"] as const;
export type Status = (typeof STATUSES)[number];

/** A line of the task list. Its three texts are cut to a preview; the whole is in `TaskDetail`. */
export type TaskRow = {
  /** The position in the upload, from 0. Missing tasks come last. */
  n: number;
  track: string;
  id: string;
  trial: number;
  episode: string | null;
  ability: string | null;
  slices: Record<string, string>;
  question: string | null;
  gold: string | null;
  answer: string | null;
  status: Status;
  /** On the track's headline metric. */
  score: number | null;
  scores: Record<string, number>;
  cause: Cause | null;
  causeStep: number | null;
  /** Why the cause is `unknown`. */
  gap: Gap | null;
  miss: Miss | null;
  dispute: Dispute | null;
  /** Null where the task's facts could not be followed. */
  lostAt: LostAt | null;
};

/** The key's line and the upload's. `task` is absent where there is no key, and `result` where the task is missing. */
export type StoredTask = { task?: Task; result?: Result; extracted?: string };

export type TaskLines = { task: Task; result: Result | null; extracted: string | null };

/** A model's readable replies to a task's doubts, shortened, by the key of their prompt. */
export type SecondOpinion = { model: string; replies: Record<string, string> };
export type StoredDiagnosis = Diagnosis & { secondOpinion?: SecondOpinion };

/** A track's tasks with a fact in doubt, how many of them have had a second opinion, and from which model. */
export type DoubtCount = { track: string; tasks: number; settled: number; model: string | null };

export type TaskDetail = TaskRow &
  TaskLines & {
    /** Present for every failure and wording miss, and for a passed task whose facts could be traced. */
    diagnosis: StoredDiagnosis | null;
  };

/** Rows (a task's trials count apart) by status, the failed ones by cause and by miss, and the disputed ones. */
export type Counts = {
  total: number;
  statuses: Partial<Record<Status, number>>;
  causes: CauseCounts;
  misses: MissCounts;
  disputes: Partial<Record<Dispute, number>>;
};
export type TrackCounts = Counts & { track: string; abilities: (Counts & { ability: string | null })[] };

/** The values that some row has, for a filter to offer. */
export type Facets = {
  tracks: string[];
  abilities: string[];
  statuses: Status[];
  causes: Cause[];
  misses: Miss[];
  disputes: Dispute[];
  slices: { name: string; values: string[] }[];
  metrics: string[];
};

/** A step that removed needed facts: how many, how many tasks needed them, and how many of those failed. */
export type Loss = {
  episode: string;
  trial: number;
  step: number;
  facts: number;
  tasks: number;
  failed: number;
  example: string;
};

/** The facts asked for this many sessions after they were told. A wording miss counts as accurate. */
export type RetentionPoint = {
  sessions: number;
  /** Those whose presence in memory is known, and the share of them still held. Null without snapshots. */
  facts: number;
  held: number | null;
  tasks: number;
  accuracy: number;
};

/** The tasks that were asked when memory held about this many characters. */
export type SizePoint = { chars: number; tasks: number; accuracy: number };

export type ValueColumns = { task: string[]; cluster: string[]; ability: (string | null)[]; value: number[] };

export type EpisodeRow = { id: string; trial: number; steps: number; hasSnapshots: boolean };
export type EpisodeOutline = EpisodeRow & { outline: StepOutline[] };

/** A run of steps with the memory before the first, so that any step opens from one block. */
export type StepBlock = { memory: Entry[]; steps: ReplayedStep[] };

export type StepDetail = { step: ReplayedStep; before: Entry[]; after: Entry[] };
