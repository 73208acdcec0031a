import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Estimate } from "@/lib/core/bundle";
import { NO_SPREAD, wilson } from "./interval";

const RESAMPLES = 1000;
const SEED = 42;
const TAIL = 0.025;

/** A figure from 0 to 1, given how many times each row is counted. Null where those rows do not define it. */
export type Weighted = (weights: Uint32Array) => number | null;

/** Puts a 95% percentile interval around a figure by drawing whole clusters. `clusters` names each row's own. */
export function bootstrapByCluster(value: number, clusters: readonly string[], figure: Weighted): Estimate {
  // Sorted, so that the order of an upload's rows does not change the draws.
  const numbers = new Map([...new Set(clusters)].sort().map((id, index) => [id, index]));
  const groups = numbers.size;
  if (groups < 2) return { value, low: null, high: null };
  const clusterOfRow = Uint32Array.from(clusters, (id) => numbers.get(id) ?? 0);
  const random = xoroshiro128plus(SEED);
  const drawn = new Uint32Array(groups);
  const weights = new Uint32Array(clusters.length);
  const resampled: number[] = [];
  for (let resample = 0; resample < RESAMPLES; resample++) {
    drawn.fill(0);
    for (let draw = 0; draw < groups; draw++) {
      const cluster = uniformInt(random, 0, groups - 1);
      drawn[cluster] = (drawn[cluster] ?? 0) + 1;
    }
    for (let row = 0; row < weights.length; row++) weights[row] = drawn[clusterOfRow[row] ?? 0] ?? 0;
    const found = figure(weights);
    if (found !== null) resampled.push(found);
  }
  resampled.sort((a, b) => a - b);
  const cut = Math.floor(TAIL * resampled.length);
  const [least = value, most = value] = [resampled[cut], resampled.at(-1 - cut)];
  const [low, high] = most - least > NO_SPREAD ? [least, most] : wilson(value, groups);
  return { value, low: Math.min(low, value), high: Math.max(high, value) };
}
