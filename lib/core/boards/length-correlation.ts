import { total } from "@/lib/core/stats";
import { type Pair, pearson } from "@/lib/core/stats/correlation";
import { wordsOf } from "./answer-length";
import type { Row } from "./board";
import { memoized } from "./memoized";

const FEWEST_RUNS = 5;

/** Spearman's correlation between the figure and the answer length of the public, ranked runs. */
export const lengthCorrelation = memoized(
  (rows: readonly Row[], ability?: string): { value: number; runs: number } | null => {
    const pairs = rows.flatMap(({ contender: { isPublic, report }, ranking, figure }): Pair[] => {
      const words = wordsOf(report, ability);
      return isPublic && ranking && figure && words !== null ? [[words, figure.value]] : [];
    });
    // A rank counts the values below, and half of those that tie.
    const rankOf = (side: 0 | 1, value: number): number =>
      total(pairs.map((pair) => (Math.sign(value - pair[side]) + 1) / 2));
    const found = pairs.length >= FEWEST_RUNS && pearson(pairs.map(([x, y]) => [rankOf(0, x), rankOf(1, y)]));
    return found ? { value: found.value, runs: pairs.length } : null;
  },
);
