import type { Figure } from "@/lib/core/bundle";
import { clusteredMean } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { ProbedTask } from "./probed";

const INTERVALS = 20;

/** `share` is how far along the way from a task's first probe, at 0, to its question, at 1. */
export type CurvePoint = Figure & { share: number };

function along(entropies: Float64Array, share: number): number {
  const position = share * (entropies.length - 1);
  const whole = Math.floor(position);
  const before = entropies[whole] ?? 0;
  return position === whole ? before : before + ((entropies[whole + 1] ?? 0) - before) * (position - whole);
}

function addCurve(sumsByPoint: readonly Float64Array[], cluster: number, entropies: Float64Array): void {
  for (let at = 0; at <= INTERVALS; at++) {
    const sums = sumsByPoint[at];
    if (sums) sums[cluster] = (sums[cluster] ?? 0) + along(entropies, at / INTERVALS);
  }
}

/**
 * The mean curve with its cluster-robust band. Each task's curve is stretched to one length, so that every point covers
 * the same tasks: by step number, the mean would move as short episodes drop out.
 */
export function meanCurve(tasks: readonly ProbedTask[]): CurvePoint[] {
  const drawn = tasks.filter(({ entropies }) => entropies.length > 1);
  const clusters = [...groupBy(drawn, ({ cluster }) => cluster).values()];
  if (clusters.length === 0) return [];
  const counts = Float64Array.from(clusters, ({ length }) => length);
  const sumsByPoint = Array.from({ length: INTERVALS + 1 }, () => new Float64Array(clusters.length));
  for (const [index, members] of clusters.entries())
    for (const { entropies } of members) addCurve(sumsByPoint, index, entropies);
  return sumsByPoint.map((sums, at) => {
    const figure = clusteredMean({ sums, counts }, null);
    return { ...figure, low: figure.low === null ? null : Math.max(0, figure.low), share: at / INTERVALS };
  });
}
