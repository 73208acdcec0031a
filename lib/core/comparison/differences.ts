import type { Metric } from "@/lib/core/benchmarks";
import { type Contender, clustersOf, figureOf, type Measure } from "@/lib/core/boards";
import type { Figure } from "@/lib/core/bundle";
import {
  differencesOf,
  type FoldedValue,
  isIdentical,
  mean,
  meanDifference,
  sharedTasks,
  subtract,
} from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Difference, Reading } from "./report";

type Differences = { whole: Difference; abilities: Record<string, Difference> };

function readingOf(difference: Figure, { direction }: Pick<Metric, "direction">): Reading {
  const { low, high } = difference;
  if (low === null || high === null) return "untested";
  if (isIdentical(difference)) return "identical";
  if (low <= 0 && high >= 0) return "unclear";
  if (direction === "neither") return "differs";
  return low > 0 === (direction === "higher") ? "better" : "worse";
}

const described = (reference: number, value: number, difference: Figure, metric: Metric): Difference => ({
  reference,
  value,
  difference,
  reading: readingOf(difference, metric),
});

/** From the catalog's sums, which line up only if the runs have the same tasks. Null if they do not. */
export function differencesBySums(reference: Contender, run: Contender, measure: Measure): Differences | null {
  const { id, range } = measure.metric;
  if (reference.sums[id]?.taskSet !== run.sums[id]?.taskSet || reference.keyVersion !== run.keyVersion) return null;
  const on = (ability?: string): Difference | undefined => {
    const [before, after] = [figureOf(reference, id, ability), figureOf(run, id, ability)];
    const [theirs, own] = [reference, run].map((contender) => clustersOf(contender, { ...measure, ability }));
    if (!before || !after || !own || own.sums.length !== theirs?.sums.length) return undefined;
    return described(before.value, after.value, meanDifference(subtract(own, theirs), range), measure.metric);
  };
  const abilities = Object.keys(reference.report.metrics[id]?.abilities ?? {}).flatMap((ability) => {
    const found = on(ability);
    return found ? [[ability, found] as const] : [];
  });
  const whole = on();
  return whole ? { whole, abilities: Object.fromEntries(abilities) } : null;
}

/** On the tasks that both runs have. Null if there are none, or the metric is no mean and so needs all its tasks. */
export function differencesByTasks(reference: FoldedValue[], run: FoldedValue[], metric: Metric): Differences | null {
  const shared = metric.aggregation === "mean" ? sharedTasks(run, reference) : [];
  if (shared.length === 0) return null;
  const on = (tasks: typeof shared): Difference =>
    described(
      mean(tasks.map(({ other }) => other)) ?? 0,
      mean(tasks.map(({ value }) => value)) ?? 0,
      meanDifference(differencesOf(tasks), metric.range),
      metric,
    );
  const abilities = [...groupBy(shared, ({ ability }) => ability)].flatMap(([ability, tasks]) =>
    ability === null ? [] : [[ability, on(tasks)] as const],
  );
  return { whole: on(shared), abilities: Object.fromEntries(abilities) };
}

/** `run` is what the new run goes by. Between two seeds of one setting, no gap makes a winner. */
export function describeReading(reading: Reading, run: string, onlySeedDiffers: boolean): string {
  if (reading === "untested") return "Too few episodes to tell";
  if (reading === "identical") return "Identical on every task";
  if (reading === "unclear") return "No clear difference";
  if (onlySeedDiffers) return "Noise between seeds";
  return reading === "differs" ? "They differ" : `${run} is ${reading}`;
}
