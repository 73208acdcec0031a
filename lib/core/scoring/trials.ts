import type { Metric } from "@/lib/core/benchmarks";
import { mean, total } from "@/lib/core/stats";
import { worstValue } from "./grade";
import type { TrialScores } from "./tally";

/** The graded trials of a task, with those that errored at the worst value. */
export function trialValues(trials: readonly TrialScores[], metric: Metric): number[] {
  const values: number[] = [];
  for (const { errored, scores, unmeasured } of trials) {
    if (unmeasured?.includes(metric.id)) continue;
    const value = errored ? worstValue(metric) : scores[metric.id];
    if (value !== undefined) values.push(value);
  }
  return values;
}

/** One value for a task: the mean of its trials, or pass^k = C(c, k) / C(n, k). Null with too few trials. */
export function foldTrials(values: readonly number[], { passes }: Metric): number | null {
  if (!passes) return mean(values);
  if (values.length < passes) return null;
  const successes = total(values);
  let chance = 1;
  for (let drawn = 0; drawn < passes; drawn++) chance *= Math.max(0, successes - drawn) / (values.length - drawn);
  return chance;
}
