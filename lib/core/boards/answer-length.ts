import type { TrackReport } from "@/lib/core/bundle";
import { ownValue } from "@/lib/core/own-value";
import type { Measure } from "./contender";

/** Whether the metric is a token F1, which a shorter answer raises. A track of abstentions is graded by phrase. */
export function rewardsBrevity({ track, metric }: Pick<Measure, "track" | "metric">): boolean {
  const byGrader = metric.measure === "score" && (metric.grader ?? track.grader) === "f1";
  return track.family !== "abstention" && (metric.id === "f1" || byGrader);
}

type Answered = Pick<TrackReport, "answerWords" | "abilityWords">;

/** The mean length of the answers to a whole track, or to one of its abilities. */
export const wordsOf = ({ answerWords, abilityWords }: Answered, ability?: string): number | null =>
  ability === undefined ? answerWords : (ownValue(abilityWords, ability) ?? null);

export function lengthsDiffer(first: Answered, second: Answered, ability?: string): boolean {
  const [a, b] = [wordsOf(first, ability), wordsOf(second, ability)];
  return a !== null && b !== null && Math.max(a, b) > 2 * Math.min(a, b);
}
