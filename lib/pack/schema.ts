import type { Cause, Result, Task } from "@/lib/bundle";
import type { Entry, ReplayedStep, StepOutline } from "@/lib/trace";

/** Stored as the file's `user_version`. */
export const PACK_VERSION = 1;

export const TABLES = `
  CREATE TABLE task (
    n INTEGER PRIMARY KEY, track TEXT NOT NULL, id TEXT NOT NULL, trial INTEGER NOT NULL,
    episode TEXT, ability TEXT, slices TEXT, question TEXT, gold TEXT, answer TEXT,
    status TEXT NOT NULL, score REAL, scores TEXT NOT NULL, cause TEXT, causeStep INTEGER, block INTEGER NOT NULL
  );
  CREATE TABLE task_block (first INTEGER PRIMARY KEY, body BLOB NOT NULL);
  CREATE TABLE episode (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL, trial INTEGER NOT NULL,
    steps INTEGER NOT NULL, hasSnapshots INTEGER NOT NULL, outline BLOB NOT NULL, UNIQUE (id, trial)
  );
  CREATE TABLE step_block (episode INTEGER NOT NULL, firstStep INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (episode, firstStep));
`;

/** Built once the rows are in, which is several times quicker than keeping them up to date. */
export const EPISODE_INDEX = "CREATE INDEX IF NOT EXISTS task_by_episode ON task (episode, trial)";
export const INDEXES = `
  ${EPISODE_INDEX};
  CREATE INDEX task_by_id ON task (id);
  CREATE INDEX task_by_status ON task (track, status, ability, cause, score);
`;

/** Missing (no line in the upload), ungraded (a line that no rule could grade) and failed stay distinct. */
export const STATUSES = ["passed", "failed", "ungraded", "missing"] as const;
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
};

/** The key's line and the upload's. `task` is absent where there is no key, and `result` where the task is missing. */
export type StoredTask = { task?: Task; result?: Result; extracted?: string };

export type TaskDetail = TaskRow & { task: Task; result: Result | null; extracted: string | null };

export type EpisodeRow = { id: string; trial: number; steps: number; hasSnapshots: boolean };
export type EpisodeOutline = EpisodeRow & { outline: StepOutline[] };

/** A run of steps with the memory before the first, so that any step opens from one block. */
export type StepBlock = { memory: Entry[]; steps: ReplayedStep[] };

export type StepDetail = { step: ReplayedStep; before: Entry[]; after: Entry[] };
