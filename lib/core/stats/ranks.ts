import type { ClusterSums } from "./clusters";
import { type PairedTest, pairedTest, subtract } from "./paired";

export const SIGNIFICANCE = 0.05;

export type Rank = { best: number; worst: number };

/** `above` and `below` are the positions, among its rivals, of those that are significantly higher and lower. */
export type Separation = { above: number[]; below: number[] };

/** Holm's step-down adjustment (1979), in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const rising = pValues.map((p, at) => ({ p, at })).sort((a, b) => a.p - b.p);
  const adjusted = new Array<number>(pValues.length);
  let least = 0;
  for (const [step, { p, at }] of rising.entries()) {
    least = Math.max(least, Math.min(1, p * (pValues.length - step)));
    adjusted[at] = least;
  }
  return adjusted;
}

function separation(tests: readonly (PairedTest & { rival: number })[]): Separation {
  const adjusted = holm(tests.map(({ p }) => p));
  const clear = tests.filter((_, at) => (adjusted[at] ?? 1) < SIGNIFICANCE);
  return {
    above: clear.filter(({ difference }) => difference < 0).map(({ rival }) => rival),
    below: clear.filter(({ difference }) => difference > 0).map(({ rival }) => rival),
  };
}

/** A run against rivals that it is not one of. */
export function separateFrom(run: ClusterSums, rivals: readonly ClusterSums[]): Separation {
  return separation(rivals.map((other, rival) => ({ ...pairedTest(subtract(run, other)), rival })));
}

/** Every run against all the others, with each pair tested once. */
export function separateAll(runs: readonly ClusterSums[]): Separation[] {
  const tests = runs.map((): (PairedTest & { rival: number })[] => []);
  for (const [at, run] of runs.entries()) {
    for (const [rival, other] of runs.slice(0, at).entries()) {
      const { difference, p } = pairedTest(subtract(run, other));
      tests[at]?.push({ difference, p, rival });
      tests[rival]?.push({ difference: -difference, p, rival: at });
    }
  }
  return tests.map(separation);
}

/** From 1 + the runs that are significantly better, to the number of runs − those that are significantly worse. */
export function rankRange({ above, below }: Separation, runs: number, direction: "higher" | "lower"): Rank {
  const [better, worse] = direction === "higher" ? [above, below] : [below, above];
  return { best: 1 + better.length, worst: runs - worse.length };
}
