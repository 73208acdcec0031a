import type { Metric } from "@/lib/benchmarks";
import type { Figure, MetricReport, TrackReport } from "@/lib/bundle";
import { type ClusterSums, clusteredMean, sumByCluster } from "@/lib/stats";
import { worstValue } from "./grade";
import { graders } from "./graders";
import { clusterOf, type TalliedTask, type Tally } from "./tally";
import { foldTrials, trialValues } from "./trials";

/** One task's value on one metric, its trials folded. */
export type TaskValue = { task: TalliedTask; cluster: string; value: number };

/** What a board needs of a metric, beyond its report, to test it against another run's. */
export type MetricSummary = {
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
  for (const metric of tally.metrics) {
    const measured = tasks.some(({ trials }) => trials.some(({ scores }) => metric.id in scores));
    if (!measured) continue;
    const values = taskValues(countMissingAsWrong ? [...tasks, ...missing] : tasks, metric, countMissingAsWrong);
    if (values.length === 0) continue;
    const clusters = sumByCluster(values);
    const abilityClusters = clustersBy(values, ({ ability }) => ability);
    const rescored =
      tally.keyed &&
      graders.get(metric.grader ?? tally.track.grader)?.basis !== "upload" &&
      !tally.imported.has(metric.id);
    reports[metric.id] = {
      ...clusteredMean(clusters, metric.range),
      trust: rescored ? "rescored" : "checked",
      gain: null,
      abilities: figuresOf(abilityClusters, metric),
      slices: sliceFigures(values, metric),
    };
    metrics[metric.id] = { values, complete: values.length >= (expected ?? tasks.length), clusters, abilityClusters };
  }
  const answered = tasks.filter(({ trials }) => trials.some(({ errored, scores }) => errored || hasAny(scores))).length;
  return {
    report: { track: tally.track.id, answered, expected, metrics: reports, ...tally.costs() },
    keyed: tally.keyed,
    sliceMode: sliceMode(tasks, tally.track.modeSlice),
    metrics,
  };
}

const hasAny = (scores: Record<string, number>): boolean => Object.keys(scores).length > 0;

function taskValues(tasks: TalliedTask[], metric: Metric, fillGaps: boolean): TaskValue[] {
  const values: TaskValue[] = [];
  for (const task of tasks) {
    const trials = trialValues(task.trials, metric);
    const value = trials.length === 0 && fillGaps ? worstValue(metric) : foldTrials(trials, metric);
    // pass^k exists only up to the smallest number of trials of any graded task.
    if (value === null && trials.length > 0) return [];
    if (typeof value === "number") values.push({ task, cluster: clusterOf(task), value });
  }
  return values;
}

function clustersBy(
  values: TaskValue[],
  groupOf: (task: TalliedTask) => string | undefined,
): Record<string, ClusterSums> {
  const groups = new Map<string, TaskValue[]>();
  for (const value of values) {
    const group = groupOf(value.task);
    if (group !== undefined) groups.get(group)?.push(value) ?? groups.set(group, [value]);
  }
  return Object.fromEntries(Array.from(groups, ([group, members]) => [group, sumByCluster(members)]));
}

function figuresOf(groups: Record<string, ClusterSums>, { range }: Metric): Record<string, Figure> {
  return Object.fromEntries(Object.entries(groups).map(([group, clusters]) => [group, clusteredMean(clusters, range)]));
}

function sliceFigures(values: TaskValue[], metric: Metric): MetricReport["slices"] {
  const names = new Set<string>();
  for (const { task } of values) for (const name in task.slices) names.add(name);
  return Object.fromEntries(
    Array.from(names, (name) => [
      name,
      figuresOf(
        clustersBy(values, ({ slices }) => slices?.[name]),
        metric,
      ),
    ]),
  );
}

function sliceMode(tasks: TalliedTask[], slice: string | undefined): string | null {
  const values = slice ? [...new Set(tasks.flatMap(({ slices }) => slices?.[slice] ?? []))] : [];
  return values.length ? `${values.sort().join(", ")} ${slice}` : null;
}
