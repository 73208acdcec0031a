import type { TrackReport } from "@/lib/bundle";
import { total } from "@/lib/stats";
import { type Pair, pearson } from "@/lib/stats/correlation";
import type { Row } from "./board";
import type { Measure } from "./entry";

/** Whether the metric is a token F1, which a shorter answer raises. A track of abstentions is graded by phrase. */
export function rewardsBrevity({ track, metric }: Pick<Measure, "track" | "metric">): boolean {
  const byGrader = metric.measure === "score" && (metric.grader ?? track.grader) === "f1";
  return track.family !== "abstention" && (metric.id === "f1" || byGrader);
}

type Answered = Pick<TrackReport, "answerWords">;

export function lengthsDiffer({ answerWords: a }: Answered, { answerWords: b }: Answered): boolean {
  return a !== null && b !== null && Math.max(a, b) > 2 * Math.min(a, b);
}

const FEWEST_RUNS = 5;

/** Spearman's correlation between the figure and the answer length of the public, ranked runs. */
export function lengthCorrelation(rows: readonly Row[]): { value: number; runs: number } | null {
  const pairs = rows.flatMap(({ entry: { isPublic, report }, place, figure }): Pair[] =>
    isPublic && place && figure && report.answerWords !== null ? [[report.answerWords, figure.value]] : [],
  );
  const ranks = (side: 0 | 1, value: number): number =>
    total(pairs.map((pair) => (Math.sign(value - pair[side]) + 1) / 2));
  const found = pairs.length >= FEWEST_RUNS && pearson(pairs.map(([x, y]) => [ranks(0, x), ranks(1, y)]));
  return found ? { value: found.value, runs: pairs.length } : null;
}
