import type { Metric } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import type { MetricReport, TrackReport } from "@/lib/core/bundle";
import type { ClusterSums } from "@/lib/core/stats";
import { reliability } from "@/lib/core/stats/classifier";
import { fingerprintOf } from "@/lib/core/stats/fingerprint";
import { groupBy } from "@/lib/core/stats/group-by";
import { type Aggregate, aggregate, type TaskValue } from "./aggregate";
import { worstValue } from "./grade";
import { graders } from "./graders";
import { clusterOf, type TalliedTask, type Tally } from "./tally";
import { foldTrials, trialValues } from "./trials";

export type { TaskValue };

/** What a board needs of a metric, beyond its report, to test it against another run's. */
export type MetricSummary = {
  /**
   * Unless this is "mean", `values` and the clusters hold each task's first-order share in the figure, not a score.
   * Shares average to the figure and suit a paired test, but may lie outside the range; the report has the interval.
   */
  aggregation: Metric["aggregation"];
  /** The graded tasks, in the order of the upload. Kept for gains and for naming the task set; never stored. */
  values: TaskValue[];
  /** Whether every expected task was graded. */
  complete: boolean;
  clusters: ClusterSums;
  abilityClusters: Record<string, ClusterSums>;
};

export type TrackSummary = {
  report: TrackReport;
  keyed: boolean;
  /** The values of the track's `modeSlice` among its tasks. */
  sliceMode: string | null;
  metrics: Record<string, MetricSummary>;
};

export type Coverage = {
  expected: number | null;
  /** Expected tasks with no line in the upload, as far as they are known by name. */
  missing: TalliedTask[];
  countMissingAsWrong: boolean;
};

export function summariseTrack(tally: Tally, { expected, missing, countMissingAsWrong }: Coverage): TrackSummary {
  const tasks = [...tally.tasks.values()];
  const reports: Record<string, MetricReport> = {};
  const metrics: Record<string, MetricSummary> = {};
  const allErrored = tasks.every(({ trials }) => trials.every(({ errored }) => errored));
  for (const metric of tally.metrics) {
    // Errors join a figure at its worst value. Where nothing else was graded on it, they would make a 0 on their own.
    const measured = tasks.some(({ trials }) =>
      trials.some(({ errored, scores }) => (allErrored || !errored) && metric.id in scores),
    );
    if (!measured) continue;
    const graded = taskValues(countMissingAsWrong ? [...tasks, ...missing] : tasks, metric, countMissingAsWrong);
    if (metric.id === SERVER_JUDGE && isUnfinished(graded, tasks.length)) continue;
    const whole = aggregate(graded, metric);
    if (!whole) continue;
    const abilities = aggregateBy(graded, metric, ({ ability }) => ability);
    reports[metric.id] = {
      ...whole.figure,
      trust: isRescored(tally, metric) ? "rescored" : "checked",
      ...(tally.judged.has(metric.id) && { byVerdicts: true as const }),
      gain: null,
      abilities: mapValues(abilities, ({ figure }) => figure),
      slices: sliceFigures(graded, metric),
    };
    const { values } = whole;
    // Tasks from outside a shipped list make up for none that are missing from it.
    const wanted = Math.max(expected ?? 0, tasks.length + missing.length);
    metrics[metric.id] = {
      aggregation: metric.aggregation,
      values,
      complete: values.length >= wanted,
      clusters: sumsOf(whole),
      abilityClusters: mapValues(abilities, sumsOf),
    };
  }
  const predictions = tasks.flatMap(({ prediction }) => prediction ?? []);
  const calibration = predictions.length ? { reliability: reliability(predictions) } : {};
  const answered = tasks.filter(({ trials }) => trials.some(({ errored, scores }) => errored || hasAny(scores))).length;
  return {
    report: { track: tally.track.id, answered, expected, metrics: reports, ...tally.costs(), ...calibration },
    keyed: tally.keyed,
    sliceMode: sliceMode(tasks, tally.track.modeSlice),
    metrics,
  };
}

/** One reply of the server's judge, or this share, may be unreadable. The figure then says how many tasks it is over. */
const MOST_UNJUDGED = 0.05;

/**
 * Before the judge has reached a run, it has verdicts only on the answers that another run gave word for word.
 * Those are mostly right ones, so their mean says nothing of the run.
 */
const isUnfinished = (judged: readonly TaskValue[], tasks: number): boolean =>
  tasks - judged.filter(({ task }) => task.trials.length > 0).length > Math.max(1, MOST_UNJUDGED * tasks);

const sumsOf = ({ sums, values }: Aggregate): ClusterSums => ({ ...sums, fingerprint: fingerprintOf(values) });

function isRescored({ keyed, imported, track, tasks }: Tally, metric: Metric): boolean {
  if (!keyed || imported.has(metric.id)) return false;
  if (graders.get(metric.grader ?? track.grader)?.basis !== "upload") return true;
  // Nothing was imported, so whatever did not error was redone by rule.
  return Boolean(metric.redoneBy) && [...tasks.values()].some(({ trials }) => trials.some(({ errored }) => !errored));
}

const hasAny = (scores: Record<string, number>): boolean => Object.keys(scores).length > 0;

function taskValues(tasks: TalliedTask[], metric: Metric, fillGaps: boolean): TaskValue[] {
  const values: TaskValue[] = [];
  for (const task of tasks) {
    const trials = trialValues(task.trials, metric);
    // That the server's judge gave no verdict on an answer is not the run's doing.
    const isGap = trials.length === 0 && (metric.id !== SERVER_JUDGE || task.trials.length === 0);
    const value = isGap && fillGaps ? worstValue(metric) : foldTrials(trials, metric);
    // pass^k exists only up to the smallest number of trials of any graded task.
    if (value === null && trials.length > 0) return [];
    if (typeof value === "number") values.push({ task, cluster: clusterOf(task), value });
  }
  return values;
}

function aggregateBy(
  values: TaskValue[],
  metric: Metric,
  groupOf: (task: TalliedTask) => string | undefined,
): Map<string, Aggregate> {
  const aggregates = new Map<string, Aggregate>();
  for (const [group, members] of groupBy(values, ({ task }) => groupOf(task))) {
    if (group === undefined) continue;
    const found = aggregate(members, metric);
    if (found) aggregates.set(group, found);
  }
  return aggregates;
}

function mapValues<T>(groups: Map<string, Aggregate>, pick: (group: Aggregate) => T): Record<string, T> {
  return Object.fromEntries(Array.from(groups, ([name, group]) => [name, pick(group)]));
}

/** One pass over the tasks, since each may have slices of its own. */
function sliceFigures(values: TaskValue[], metric: Metric): MetricReport["slices"] {
  const byName = new Map<string, TaskValue[]>();
  for (const value of values)
    for (const name in value.task.slices) byName.get(name)?.push(value) ?? byName.set(name, [value]);
  return Object.fromEntries(
    Array.from(byName, ([name, members]) => {
      const groups = aggregateBy(members, metric, ({ slices }) => slices?.[name]);
      return [name, mapValues(groups, ({ figure }) => figure)];
    }),
  );
}

function sliceMode(tasks: TalliedTask[], slice: string | undefined): string | null {
  const values = slice ? [...new Set(tasks.flatMap(({ slices }) => slices?.[slice] ?? []))] : [];
  return values.length ? `${values.sort().join(", ")} ${slice}` : null;
}
