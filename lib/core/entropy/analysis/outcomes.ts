import type { Figure } from "@/lib/core/bundle";
import { clusteredMean, mean, sumByCluster, Z_95 } from "@/lib/core/stats";
import { auroc } from "@/lib/core/stats/classifier";
import { bootstrapByCluster } from "@/lib/core/stats/cluster-bootstrap";
import { pearson } from "@/lib/core/stats/correlation";
import { groupBy } from "@/lib/core/stats/group-by";
import { lastEntropy, type ProbedTask } from "./probed";

/** A cluster's mean of last minus first entropy, and the share of its tasks that passed. */
export type ChangePoint = { cluster: string; change: number; passed: number };

/** Trials fold into their task, and then tasks into their cluster. */
function pointOf([cluster, members]: [string, ProbedTask[]]): ChangePoint {
  const byTask = [...groupBy(members, ({ task }) => task).values()];
  const folded = (measure: (task: ProbedTask) => number): number =>
    mean(byTask.map((trials) => mean(trials.map(measure)) ?? 0)) ?? 0;
  return {
    cluster,
    change: folded((task) => lastEntropy(task) - (task.entropies[0] ?? 0)),
    passed: folded(({ failed }) => Number(!failed)),
  };
}

/** One point for each cluster. Tasks that share a curve are one observation, however many there are. */
export function changeAgainstOutcome(tasks: readonly ProbedTask[]): { points: ChangePoint[]; r: Figure | null } {
  const changed = tasks.filter(({ entropies }) => entropies.length > 1);
  const points = [...groupBy(changed, ({ cluster }) => cluster)].map(pointOf);
  return { points, r: pearson(points.map(({ change, passed }) => [change, passed])) };
}

/** Past this many tasks, resampling would hold up the server for seconds, and DeLong's interval is as good. */
const MOST_RESAMPLED = 5000;

/** The chance that a failed task had more entropy at its question than a passed one. Null without both. */
export function failureAuroc(tasks: readonly ProbedTask[]): Figure | null {
  if (new Set(tasks.map(({ failed }) => failed)).size < 2) return null;
  // AUROC needs only the order. Adding 1 keeps `auroc` from treating p and 1 − p as equally confident, and giving up.
  const statistic = auroc(tasks.map((task) => ({ probSafe: 1 + lastEntropy(task), safe: task.failed })));
  if (!statistic) return { value: 0.5, low: null, high: null, n: tasks.length };
  if (tasks.length > MOST_RESAMPLED) {
    const shares = tasks.map(({ cluster }, at) => ({ cluster, value: statistic.shares[at] ?? 0 }));
    return clusteredMean(sumByCluster(shares), [0, 1]);
  }
  const clusters = tasks.map(({ cluster }) => cluster);
  const { value, low, high } = bootstrapByCluster(statistic.value, clusters, statistic.resampled);
  if (low === null || high === null) return { value, low, high, n: tasks.length };
  // Resampling a handful of tasks cannot show how different the next handful might be.
  const failed = tasks.filter((task) => task.failed).length;
  const bound = (end: 0 | 1): number => scoreBound(value, failed, tasks.length - failed, end);
  return { value, low: Math.min(low, bound(0)), high: Math.max(high, bound(1)), n: tasks.length };
}

/**
 * One end of the 95% score interval of an AUROC over independent tasks, found by bisection. It uses Hanley and McNeil's
 * variance with both groups given their mean size, as in Newcombe's method for the Mann-Whitney statistic.
 */
function scoreBound(value: number, failed: number, passed: number, end: 0 | 1): number {
  const size = (failed + passed) / 2;
  const variance = (area: number): number =>
    (area * (1 - area) * (1 + (size - 1) * ((1 - area) / (2 - area) + area / (1 + area)))) / (failed * passed);
  let [inside, outside]: [number, number] = [value, end];
  for (let halving = 0; halving < 40; halving++) {
    const middle = (inside + outside) / 2;
    if ((middle - value) ** 2 <= Z_95 ** 2 * variance(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

export type ConfidentlyWrong = { threshold: number; tasks: { task: string; trial: number; entropy: number }[] };

/** Failed tasks whose entropy was at most the median of the passed ones (of all, if none passed), the surest first. */
export function confidentlyWrong(tasks: readonly ProbedTask[]): ConfidentlyWrong {
  const passed = tasks.filter(({ failed }) => !failed);
  const sorted = Float64Array.from(passed.length ? passed : tasks, lastEntropy).sort();
  const middle = (sorted.length - 1) / 2;
  const threshold = ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
  const sure = tasks.filter((task) => task.failed && lastEntropy(task) <= threshold);
  const listed = sure.map((task) => ({ task: task.task, trial: task.curve.trial, entropy: lastEntropy(task) }));
  return { threshold, tasks: listed.sort((a, b) => a.entropy - b.entropy) };
}
