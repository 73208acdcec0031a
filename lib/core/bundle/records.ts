import type { Place } from "./errors";
import type { Notice } from "./finding";
import type { Claim } from "./manifest";
import type { Result } from "./result";
import type { Step } from "./step";
import type { KeyTask } from "./task";

/**
 * Where a step's line of JSON stands in a file, by its bytes, with the episode that its first fields name. A record that
 * has one parses its `step` only when that is asked for, so the line can be parsed on another thread instead.
 */
export type StepLine = { episode: string; trial: number; location: string; start: number; end: number };

/**
 * What every importer yields, in any order. Where a memory store has filled a result in, `asUploaded` is what is graded,
 * so that no store can change a score.
 */
export type BundleRecord = { place: Place } & (
  | { kind: "result"; result: Result; asUploaded?: Result }
  | { kind: "step"; step: Step; line?: StepLine }
  | { kind: "claim"; claim: Claim }
  | { kind: "notice"; notice: Notice }
);

/** The line of JSON that a key's record was read from. It `isRaw` if a user wrote it, so that it needs its schema to be read. */
export type KeyLine = { text: string; isRaw: boolean };

/** What every reader of a dataset file yields: its tasks, and the sessions that a system under test is shown. */
export type KeyRecord = { place: Place; line?: KeyLine } & (
  | { kind: "task"; task: KeyTask }
  | { kind: "session"; session: Step }
);
