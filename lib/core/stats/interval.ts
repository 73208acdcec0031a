import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Figure } from "@/lib/core/bundle";
import { type ClusterSums, type Range, total } from "./clusters";

const Z_95 = 1.959963984540054;
/** A standard error below this is rounding noise among clusters that agree. */
export const NO_SPREAD = 1e-12;

export function wilson(share: number, n: number): Range {
  const spread = Z_95 ** 2 / n;
  const centre = (share + spread / 2) / (1 + spread);
  const reach = (Z_95 * Math.sqrt((share * (1 - share) + spread / 4) / n)) / (1 + spread);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

/** SE² = G/(G−1) · Σ_clusters (Σ_tasks (x − m))² / n², for G clusters, n tasks and mean m. */
export function clusteredError({ sums, counts }: ClusterSums, mean: number, n: number): number {
  let squares = 0;
  for (let at = 0; at < sums.length; at++) squares += ((sums[at] ?? 0) - (counts[at] ?? 0) * mean) ** 2;
  return Math.sqrt((sums.length / (sums.length - 1)) * squares) / n;
}

/** The mean over tasks with its 95% cluster-robust interval, which never has zero width. */
export function clusteredMean(clusters: ClusterSums, range: Range | null): Figure {
  const n = total(clusters.counts);
  const value = total(clusters.sums) / n;
  const [low, high] = interval(clusters, value, n, range) ?? [null, null];
  return { value, low, high, n };
}

function interval(clusters: ClusterSums, value: number, n: number, range: Range | null): Range | null {
  const groups = clusters.sums.length;
  if (groups < 2) return null;
  const [least, most] = range ?? [-Infinity, Infinity];
  if (least === 0 && most === 1 && groups === n && clusters.sums.every((sum) => sum === 0 || sum === 1))
    return wilson(value, n);
  const error = clusteredError(clusters, value, n);
  if (error > NO_SPREAD) {
    const reach = tQuantile(0.975, groups - 1) * error;
    return [Math.max(least, value - reach), Math.min(most, value + reach)];
  }
  if (!range) return null;
  const width = most - least;
  const [low, high] = wilson(Math.min(1, Math.max(0, (value - least) / width)), groups);
  return [least + low * width, least + high * width];
}
