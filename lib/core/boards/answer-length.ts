import type { TrackReport } from "@/lib/core/bundle";
import type { Measure } from "./contender";

/** Whether the metric is a token F1, which a shorter answer raises. A track of abstentions is graded by phrase. */
export function rewardsBrevity({ track, metric }: Pick<Measure, "track" | "metric">): boolean {
  const byGrader = metric.measure === "score" && (metric.grader ?? track.grader) === "f1";
  return track.family !== "abstention" && (metric.id === "f1" || byGrader);
}

type Answered = Pick<TrackReport, "answerWords">;

export function lengthsDiffer({ answerWords: a }: Answered, { answerWords: b }: Answered): boolean {
  return a !== null && b !== null && Math.max(a, b) > 2 * Math.min(a, b);
}
