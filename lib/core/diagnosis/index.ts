/**
 * Why a task failed. `needsOf` finds the facts that it needs and the turns that told them, `locate` finds the
 * statements of memory that hold each, `fateOf` names what became of it, and `diagnose` picks the task's cause.
 *
 * A second opinion. A fact that words could not settle has `doubtful: true`. For each such fact,
 * `diagnose(answered, record, opinionOn)` calls `opinionOn` with a `Doubt`: plain data that holds the question, the
 * fact, the turns that told it and a short list of candidate passages. The look-up must be pure.
 * - `{ entry, quote }` says that this candidate holds the fact. The caller checks the quotation.
 * - `"none"` says that no candidate does.
 * - `undefined` leaves the fact as the words had it. To collect doubts, pass a look-up that notes them and returns this.
 * A fact that an opinion settled has `method: "opinion"`. The same task and record always give the same doubts.
 */
export { type AnsweredTask, diagnose } from "./diagnose";
export * from "./follow";
export { type MixUp, mixUpOf } from "./mix-up";
export { EpisodeRecord } from "./record";
export type { Doubt, Opinion, OpinionOn } from "./second-opinion";
export * from "./types";
export { unexplained } from "./unexplained";
