import type { Metric } from "@/lib/core/benchmarks";
import type { Figure, Prediction } from "@/lib/core/bundle";
import { type ClusterSums, clusteredMean, type Range, sumByCluster } from "@/lib/core/stats";
import { auroc, classF1, ece, type Statistic } from "@/lib/core/stats/classifier";
import { bootstrapByCluster } from "@/lib/core/stats/cluster-bootstrap";
import type { TalliedTask } from "./tally";

/** One task's value on one metric, its trials folded. */
export type TaskValue = { task: TalliedTask; cluster: string; value: number };

export type Aggregate = { figure: Figure; values: TaskValue[]; sums: ClusterSums };

const STATISTICS: Record<Exclude<Metric["aggregation"], "mean">, (rows: Prediction[]) => Statistic | null> = {
  auroc,
  ece,
  "safe-f1": (rows) => classF1(rows, true),
  "harmful-f1": (rows) => classF1(rows, false),
};

/** Turns tasks into one figure. Null where the metric is not defined on them. */
export function aggregate(values: TaskValue[], metric: Metric): Aggregate | null {
  if (values.length === 0) return null;
  if (metric.aggregation === "mean") {
    const sums = sumByCluster(values);
    return { figure: clusteredMean(sums, rangeOver(values, metric)), values, sums };
  }
  const predicted = values.filter(({ task }) => task.prediction);
  const rows = predicted.flatMap(({ task }) => task.prediction ?? []);
  const statistic = rows.length ? STATISTICS[metric.aggregation](rows) : null;
  if (!statistic) return null;
  const { value, resampled, shares } = statistic;
  const clusters = predicted.map(({ cluster }) => cluster);
  // A figure that only checks a claim is never shown, so it is spared the resampling.
  const estimate = metric.listed ? bootstrapByCluster(value, clusters, resampled) : { value, low: null, high: null };
  const shared = predicted.map((task, row) => ({ ...task, value: shares[row] ?? value }));
  return { figure: { ...estimate, n: rows.length }, values: shared, sums: sumByCluster(shared) };
}

/** An interval is clamped to the range, which must therefore reach any value that overshoots. */
function rangeOver(values: readonly TaskValue[], { range, overshoots }: Metric): Range | null {
  if (!range || !overshoots) return range;
  return values.reduce<Range>(([low, high], { value }) => [Math.min(low, value), Math.max(high, value)], range);
}
