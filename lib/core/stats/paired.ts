import type { Estimate, Figure } from "@/lib/core/bundle";
import { type ClusterSums, type Range, sumByCluster, total } from "./clusters";
import { errorAtEdges, type Jackknife, jackknifeError, jackknifeFigure, NO_SPREAD, UNBOUNDED } from "./interval";

/** One run minus another, cluster by cluster. `identical` says that they score the same on every task. */
type Differences = ClusterSums & { identical: boolean };

/** Sums of many scores differ in their last digits with the order of the tasks. */
const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-11 * Math.max(1, Math.abs(a));

/** Both must be over the same tasks. */
export function subtract(run: ClusterSums, other: ClusterSums): Differences {
  if (run.sums.length !== other.sums.length) throw new Error("Only runs on the same tasks can be paired.");
  const identical =
    run.fingerprint !== undefined &&
    other.fingerprint !== undefined &&
    isSame(run.fingerprint, other.fingerprint) &&
    run.sums.every((sum, at) => isSame(sum, other.sums[at] ?? 0));
  return { sums: run.sums.map((sum, at) => sum - (other.sums[at] ?? 0)), counts: run.counts, identical };
}

type TaskScore = { task: string; cluster: string; value: number };

/** The tasks that both runs were graded on, each with the other run's value beside its own. */
export function sharedTasks<Score extends TaskScore>(
  run: readonly Score[],
  other: readonly TaskScore[],
): (Score & { other: number })[] {
  const values = new Map(other.map(({ task, value }) => [task, value]));
  return run.flatMap((score) => {
    const value = values.get(score.task);
    return value === undefined ? [] : { ...score, other: value };
  });
}

export const differencesOf = (shared: readonly (TaskScore & { other: number })[]): Differences => ({
  ...sumByCluster(shared.map(({ cluster, value, other }) => ({ cluster, value: value - other }))),
  identical: shared.every(({ value, other }) => isSame(value, other)),
});

/** The ends of a difference, and what one task can change it by. With no range, that is the difference itself. */
function scaleOf(difference: number, range: Range | null): [ends: Range, width: number] {
  if (!range) return [UNBOUNDED, Math.abs(difference)];
  const width = range[1] - range[0];
  return [[-width, width], width];
}

/** The mean difference per task with its interval. `range` is that of the scores, not of their differences. */
export function meanDifference(differences: Differences, range: Range | null): Figure {
  const n = total(differences.counts);
  if (differences.identical) return { value: 0, low: 0, high: 0, n };
  return jackknifeFigure(differences, ...scaleOf(total(differences.sums) / n, range));
}

/** Only the difference between identical runs has an interval of no width. */
export const isIdentical = ({ low, high }: Estimate): boolean => low === 0 && high === 0;

/**
 * Student's t for one run minus another, with the error of `meanDifference`. The shifts of a difference are the
 * differences of the shifts, so a board works out each run's once and not once for each pair.
 */
export function pairedT(run: Jackknife, other: Jackknife, range: Range | null): number {
  const value = run.value - other.value;
  const [own, theirs] = [run.shifts, other.shifts];
  if (own.length < 2 || Math.abs(value) <= NO_SPREAD) return 0;
  let squares = 0;
  for (let at = 0; at < own.length; at++) {
    const shift = (own[at] ?? 0) - (theirs[at] ?? 0);
    squares += shift * shift;
  }
  const [ends, width] = scaleOf(value, range);
  return value / errorAtEdges(jackknifeError(squares, own.length), { value, n: run.n }, ends, width);
}

/** One task's value on one metric, its trials folded. */
export type FoldedValue = { task: string; cluster: string; ability: string | null; value: number };
