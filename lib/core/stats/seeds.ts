import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Estimate } from "@/lib/core/bundle";
import { type Range, total } from "./clusters";
import { UNBOUNDED } from "./interval";

/**
 * One setting's figure from those of its seeds, on the same tasks. Each side of the interval joins, in quadrature, the
 * runs' mean reach over tasks and Student's reach over seeds (Banerjee, 1961). Each keeps its own t, since pooled degrees
 * of freedom give too narrow an interval with two or three seeds. It reads only figures, so it tells nothing new of a hidden key.
 */
export function overSeeds(runs: readonly Estimate[], range: Range | null): Estimate {
  const seeds = runs.length;
  const value = total(runs.map((run) => run.value)) / seeds;
  if (runs.some(({ low, high }) => low === null || high === null)) return { value, low: null, high: null };
  const squares = total(runs.map((run) => (run.value - value) ** 2));
  const seedReach = seeds > 1 ? tQuantile(0.975, seeds - 1) * Math.sqrt(squares / (seeds - 1) / seeds) : 0;
  const reach = (end: "low" | "high"): number =>
    Math.hypot(total(runs.map((run) => (run[end] ?? 0) - run.value)) / seeds, seedReach);
  const [least, most] = range ?? UNBOUNDED;
  return { value, low: Math.max(least, value - reach("low")), high: Math.min(most, value + reach("high")) };
}
