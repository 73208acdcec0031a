import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { ClusterSums, Range } from "./clusters";
import { degreesOfFreedom, type Jackknife, jackknife } from "./interval";
import { pairedT } from "./paired";

const SIGNIFICANCE = 0.05;

export type Rank = { best: number; worst: number };

/** `above` and `below` are the positions, among its rivals, of those that are significantly higher and lower. */
type Separation = { above: number[]; below: number[] };

/** Every pair of some runs on the same tasks, tested once. */
export type PairTests = {
  runs: Jackknife[];
  range: Range | null;
  /** For each run, its t against each run before it. */
  rows: Float64Array[];
  /** The |t| that a pair must exceed to be told apart. */
  critical: number;
};

function countAbove(rows: readonly Float64Array[], critical: number): number {
  let count = 0;
  for (const row of rows) for (let at = 0; at < row.length; at++) if (Math.abs(row[at] ?? 0) > critical) count++;
  return count;
}

/**
 * Holm's step-down method (1979) over all the tests: 5% is shared among those that are still open, until no more pass.
 * They have the same degrees of freedom, so one critical t stands for all their p-values.
 */
export function holmCritical(rows: readonly Float64Array[], freedom: number): number {
  const tests = rows.reduce((count, { length }) => count + length, 0);
  let [open, critical] = [tests, Infinity];
  while (open > 0) {
    critical = -tQuantile(SIGNIFICANCE / 2 / open, freedom);
    const left = tests - countAbove(rows, critical);
    if (left === open) break;
    open = left;
  }
  return critical;
}

/** Adds runs to those already tested, which stay as they were. */
export function testPairs(added: readonly ClusterSums[], range: Range | null, known?: PairTests): PairTests {
  const [runs, rows] = [[...(known?.runs ?? [])], [...(known?.rows ?? [])]];
  for (const run of added.map(jackknife)) {
    rows.push(Float64Array.from(runs, (other) => pairedT(run, other, range)));
    runs.push(run);
  }
  const critical = added[0] ? holmCritical(rows, degreesOfFreedom(added[0].counts)) : (known?.critical ?? Infinity);
  return { runs, range, rows, critical };
}

/** The t of one run minus another. Both runs of a pair read the same test, so their ranges never contradict each other. */
const tOf = ({ rows }: PairTests, run: number, rival: number): number =>
  rival < run ? (rows[run]?.[rival] ?? 0) : -(rows[rival]?.[run] ?? 0);

export const differ = (tests: PairTests, run: number, rival: number): boolean =>
  Math.abs(tOf(tests, run, rival)) > tests.critical;

export function separationOf(tests: PairTests, run: number): Separation {
  const separation: Separation = { above: [], below: [] };
  for (let rival = 0; rival < tests.rows.length; rival++)
    if (differ(tests, run, rival)) (tOf(tests, run, rival) < 0 ? separation.above : separation.below).push(rival);
  return separation;
}

/** From 1 + the runs that are significantly better, to the number of runs − those that are significantly worse. */
export function rankRange({ above, below }: Separation, runs: number, direction: "higher" | "lower"): Rank {
  const [better, worse] = direction === "higher" ? [above, below] : [below, above];
  return { best: 1 + better.length, worst: runs - worse.length };
}
