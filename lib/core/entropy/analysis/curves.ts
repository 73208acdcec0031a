import type { Figure } from "@/lib/core/bundle";
import { clusteredMean } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { ProbedTask } from "./probed";

const INTERVALS = 20;

/** `share` is how far along the way from a task's first probe, at 0, to its question, at 1. */
export type CurvePoint = Figure & { share: number };

function along(entropies: Float64Array, share: number): number {
  const position = share * (entropies.length - 1);
  const before = entropies[Math.floor(position)] ?? 0;
  return before + ((entropies[Math.ceil(position)] ?? 0) - before) * (position % 1);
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
  return Array.from({ length: INTERVALS + 1 }, (_, at) => {
    const share = at / INTERVALS;
    const sums = new Float64Array(clusters.length);
    for (const [index, members] of clusters.entries())
      sums[index] = members.reduce((sum, { entropies }) => sum + along(entropies, share), 0);
    const figure = clusteredMean({ sums, counts }, null);
    return { ...figure, low: figure.low === null ? null : Math.max(0, figure.low), share };
  });
}
