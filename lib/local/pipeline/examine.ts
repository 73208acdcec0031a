import type { Cause, Result, Task } from "@/lib/core/bundle";
import type { AnsweredTask, EpisodeRecord } from "@/lib/core/diagnosis";
import { bySessions, lastSessionOf, recordAt } from "@/lib/core/diagnosis/undated";
import { journeyOf } from "@/lib/core/funnel";
import type { StepOutline } from "@/lib/core/trace";
import type { Examination } from "@/lib/local/pack/rows";
import type { Consultation } from "./opinions";

/** An episode as diagnosis reads it, with the size of its memory at each step. */
export type ExaminedEpisode = { record: EpisodeRecord; outline: readonly StepOutline[] };

/**
 * Whether the record could show a needed fact to be absent as well as present. Only then does the task count in the
 * funnel, which would otherwise hold just the tasks whose gold happened to turn up.
 */
function canBeFollowed({ task, result }: Pick<AnsweredTask, "task" | "result">, record?: EpisodeRecord): boolean {
  if (task.protected) return false;
  if (result.factProbes?.length) return true;
  return Boolean((task.facts || record?.hasTranscript) && (result.retrieved !== undefined || record?.hasSnapshots));
}

/**
 * Whether examining a task could change its run's report. One that passed counts only in the funnel. Where one failed
 * and the run recorded nothing to look for its facts in, the cause is unknown whatever they are.
 */
export function bearsOnReport({ task, result, failed }: AnsweredTask, record?: EpisodeRecord): boolean {
  if (!failed) return canBeFollowed({ task, result }, record);
  return hasOwnEvidence(task, result) || Boolean(record?.hasSnapshots);
}

/** Whether a task can be explained, or followed in the funnel, where no memory was recorded. */
export const hasOwnEvidence = (task: Task, result: Result): boolean =>
  Boolean(task.protected || result.factProbes?.length || result.retrieved !== undefined);

/** A task's diagnosis, with all that the funnel and the curves need to know of it. */
export function examine(answered: AnsweredTask, episode?: ExaminedEpisode, consultation?: Consultation): Examination {
  const record = episode && recordAt(episode.record, answered.task.step);
  const isFollowed = canBeFollowed(answered, record);
  // A task that passed is worth a second opinion only if it counts in the funnel.
  const diagnosis = bySessions(answered, record, answered.failed || isFollowed ? consultation?.opinionOn : undefined);
  const secondOpinion = consultation?.secondOpinion;
  const lastSession = record && lastSessionOf(record);
  const step = lastSession === undefined ? (answered.task.step ?? Infinity) : Infinity;
  return {
    diagnosis: diagnosis && secondOpinion ? { ...diagnosis, secondOpinion } : diagnosis,
    unanswered: consultation && [...consultation.open.keys()],
    distances: (diagnosis?.facts ?? []).map(({ lifeline: { told, asked } }) =>
      told === null || asked === null
        ? null
        : (record?.sessionsBetween(told, Math.min(asked, lastSession ?? asked)) ?? asked - told),
    ),
    journey: isFollowed ? journeyOf(diagnosis) : null,
    memoryChars: (record?.hasSnapshots && episode?.outline.findLast((known) => known.step <= step)?.chars) || null,
  };
}

/** The little of an examination that a run's report needs. */
export type Explained = Pick<Examination, "journey" | "unanswered"> & { cause: Cause | null };

export const explainedBy = ({ diagnosis, journey, unanswered }: Examination): Explained => ({
  cause: diagnosis?.cause ?? null,
  journey,
  unanswered,
});
