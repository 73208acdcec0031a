import tCdf from "@stdlib/stats-base-dists-t-cdf";
import type { Figure } from "@/lib/core/bundle";
import { type ClusterSums, type Range, sumByCluster } from "./clusters";
import { clusteredError, clusteredMean, NO_SPREAD } from "./interval";

/** One run minus another, cluster by cluster. Both must be over the same tasks. */
export function subtract(run: ClusterSums, other: ClusterSums): ClusterSums {
  if (run.sums.length !== other.sums.length) throw new Error("Only runs on the same tasks can be paired.");
  const sums = new Float64Array(run.sums.length);
  for (let at = 0; at < sums.length; at++) sums[at] = (run.sums[at] ?? 0) - (other.sums[at] ?? 0);
  return { sums, counts: run.counts };
}

type TaskScore = { task: string; cluster: string; value: number };

/** The tasks that both runs were graded on, each with the other run's value beside its own. */
export function sharedTasks<Score extends TaskScore>(
  run: readonly Score[],
  other: readonly TaskScore[],
): (Score & { other: number })[] {
  const values = new Map(other.map(({ task, value }) => [task, value]));
  return run.flatMap((score) => {
    const value = values.get(score.task);
    return value === undefined ? [] : { ...score, other: value };
  });
}

export const differencesOf = (shared: readonly (TaskScore & { other: number })[]): ClusterSums =>
  sumByCluster(shared.map(({ cluster, value, other }) => ({ cluster, value: value - other })));

/** The mean difference per task with its interval. `range` is that of the scores, not of their differences. */
export function meanDifference(differences: ClusterSums, range: Range | null): Figure {
  return clusteredMean(differences, range && [range[0] - range[1], range[1] - range[0]]);
}

export type PairedTest = { difference: number; p: number };

/** Two-sided, by Student's t on G − 1 degrees of freedom, or by the sign test where all G clusters agree. */
export function pairedTest(differences: ClusterSums): PairedTest {
  const { sums, counts } = differences;
  let sum = 0;
  let n = 0;
  for (let at = 0; at < sums.length; at++) {
    sum += sums[at] ?? 0;
    n += counts[at] ?? 0;
  }
  const difference = sum / n;
  if (sums.length < 2 || Math.abs(difference) <= NO_SPREAD) return { difference, p: 1 };
  const error = clusteredError(differences, difference, n);
  const tail = error > NO_SPREAD ? tCdf(-Math.abs(difference) / error, sums.length - 1) : 0.5 ** sums.length;
  return { difference, p: 2 * tail };
}

/** One task's value on one metric, its trials folded. */
export type FoldedValue = { task: string; cluster: string; ability: string | null; value: number };
