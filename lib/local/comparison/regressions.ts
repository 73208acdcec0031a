import { type Metric, metricsOf, type Track } from "@/lib/core/benchmarks";
import { figureOf } from "@/lib/core/boards";
import { differencesByTasks, type TrackComparison } from "@/lib/core/comparison";
import { countOf, formatCount } from "@/lib/core/format-count";
import type { FoldedValue } from "@/lib/core/stats";
import type { Side } from "./side";

/** `wanted` is the metric that was asked for. */
type Compared = { track: Track; wanted?: string; compared: TrackComparison | null };

const tasks = (count: number): string => countOf(count, "task");

/**
 * With a single cluster there is no interval, and a gate that could never fail would be worse than a strict one. Tasks
 * then count as independent, and where even that allows no test, any drop is taken as real.
 */
function isRealDrop(reference: Side, run: Side, metric: Metric, compared: TrackComparison): boolean {
  if (compared.reading !== "untested") return compared.reading === "worse";
  const apart = ({ pack }: Side): FoldedValue[] =>
    pack?.overview
      .values(compared.track, metric.id)
      .map((value) => ({ ...value, cluster: value.task, ability: null })) ?? [];
  const reading = differencesByTasks(apart(reference), apart(run), metric)?.whole.reading ?? "untested";
  if (reading !== "untested") return reading === "worse";
  const { value } = compared.difference;
  return metric.direction === "higher" ? value < 0 : metric.direction === "lower" && value > 0;
}

/** What would fail a gate on one of the reference's tracks: a drop by the paired test, or tasks that are no longer graded. */
export function regressionsOn(reference: Side, run: Side, { track, wanted, compared }: Compared): string[] {
  const before = reference.contenders.get(track.id);
  if (!before) return [];
  const graded = metricsOf(reference.benchmark, track).filter(({ id, listed }) => listed && figureOf(before, id));
  const heldTo = graded.find(({ id }) => id === wanted) ?? graded[0];
  if (!heldTo) return [];
  const had = figureOf(before, heldTo.id)?.n ?? 0;
  if (compared?.metric !== heldTo.id)
    return [`${track.id}: the reference has ${heldTo.id} on ${tasks(had)}, and the new run on none of them.`];
  const { reference: from, value, difference } = compared;
  const lost = had - difference.n;
  return [
    ...(isRealDrop(reference, run, heldTo, compared)
      ? [`${track.id}: ${heldTo.id} got worse, from ${from.toFixed(4)} to ${value.toFixed(4)}.`]
      : []),
    ...(lost > 0 ? [`${track.id}: the new run lacks ${tasks(lost)} of the reference's ${formatCount(had)}.`] : []),
  ];
}
