import { type AnsweredTask, diagnose } from "./diagnose";
import { EpisodeRecord } from "./record";
import type { Diagnosis, Passage } from "./types";

// A store whose entries have no times is replayed in steps after the last session. Those steps are no sessions, so they
// show whether memory had a fact in the end, and never when it came or went.

const withoutMemory = new WeakMap<EpisodeRecord, EpisodeRecord>();

/** The last step that is a session, if undated ones follow it. */
export function lastSessionOf({ steps }: EpisodeRecord): number | undefined {
  return steps.at(-1)?.undated ? (steps.findLast(({ undated }) => !undated)?.step ?? -Infinity) : undefined;
}

/** What may be used of a record for a question asked after this step. A final store tells nothing of earlier times. */
export function recordAt(record: EpisodeRecord, asked: number | undefined): EpisodeRecord {
  if (asked === undefined || asked >= (lastSessionOf(record) ?? -Infinity)) return record;
  const bare = withoutMemory.get(record) ?? new EpisodeRecord({ steps: [...record.steps], hasSnapshots: false });
  withoutMemory.set(record, bare);
  return bare;
}

/** Diagnoses a task by a record from `recordAt`, and names no step that is not a session. */
export const bySessions: typeof diagnose = (answered: AnsweredTask, record, ...rest) => {
  const last = record?.hasSnapshots ? lastSessionOf(record) : undefined;
  if (last === undefined) return diagnose(answered, record, ...rest);
  const diagnosis = diagnose({ ...answered, task: { ...answered.task, step: undefined } }, record, ...rest);
  const known = (step: number | null): number | null => (step !== null && step > last ? null : step);
  const dated = <Found extends Pick<Diagnosis, "step" | "passage">>(found: Found): Found => {
    const passage: Passage | null = found.passage && { ...found.passage, step: known(found.passage.step) };
    return { ...found, step: known(found.step), passage };
  };
  return diagnosis && dated({ ...diagnosis, facts: diagnosis.facts.map(dated) });
};
