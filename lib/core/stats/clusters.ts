/** All that an interval or a paired test needs: each cluster's sum of scores and number of tasks. */
export type ClusterSums = {
  sums: Float64Array;
  counts: Float64Array;
  /** Equal for two runs only if they score the same on every task. Absent in data from 0.1.0, and under a hidden key. */
  fingerprint?: number;
};

export type Range = readonly [low: number, high: number];

export function total(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

export function mean(values: readonly number[]): number | null {
  return values.length ? total(values) / values.length : null;
}

/** Clusters come out in the order of their ids, so that two runs on the same tasks line up. */
export function sumByCluster(tasks: Iterable<{ cluster: string; value: number }>): ClusterSums {
  const clusters = new Map<string, { sum: number; count: number }>();
  for (const { cluster, value } of tasks) {
    const entry = clusters.get(cluster);
    if (entry) {
      entry.sum += value;
      entry.count += 1;
    } else clusters.set(cluster, { sum: value, count: 1 });
  }
  const ordered = [...clusters.keys()].sort().flatMap((id) => clusters.get(id) ?? []);
  return {
    sums: Float64Array.from(ordered, ({ sum }) => sum),
    counts: Float64Array.from(ordered, ({ count }) => count),
  };
}
