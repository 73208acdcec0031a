import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Figure } from "@/lib/core/bundle";
import { type ClusterSums, type Range, total } from "./clusters";

export const Z_95 = 1.959963984540054;
/** A standard error below this is rounding noise among clusters that agree. */
export const NO_SPREAD = 1e-12;

/** With fewer tasks, most of the range is within one task of an end. */
const FEWEST_FOR_EDGES = 10;

export function wilson(share: number, n: number): Range {
  const spread = Z_95 ** 2 / n;
  const centre = (share + spread / 2) / (1 + spread);
  const reach = (Z_95 * Math.sqrt((share * (1 - share) + spread / 4) / n)) / (1 + spread);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

/** A mean over n tasks, with how far it moves when each cluster in turn is left out. */
export type Jackknife = { value: number; n: number; shifts: Float64Array };

/** Leaving out cluster g moves the mean m by e_g / (n − n_g), where e_g = Σ (x − m) over its n_g tasks. */
export function jackknife({ sums, counts }: ClusterSums): Jackknife {
  const n = total(counts);
  const value = total(sums) / n;
  const shifts = sums.map((sum, at) => (sum - (counts[at] ?? 0) * value) / (n - (counts[at] ?? 0)));
  return { value, n, shifts };
}

/** SE² = (G−1)/G · Σ shift², for G clusters. */
export const jackknifeError = (squaredShifts: number, groups: number): number =>
  Math.sqrt(((groups - 1) / groups) * squaredShifts);

/** One less than the effective number of clusters, 1 / Σ (n_g/n)². That is G − 1 if they are of one size. */
export function degreesOfFreedom(counts: Float64Array): number {
  return Math.max(1, total(counts) ** 2 / total(counts.map((count) => count ** 2)) - 1);
}

/**
 * The error that intervals and tests use. Where all clusters agree, or the mean is within one task of an end of its
 * range, the data show almost no spread, which is luck and not certainty. The error is then at least what one task can
 * move the mean by, so that 100 of 100 is about as certain as 99 of 100. `width` is the range of one task's score.
 */
export function errorAtEdges(
  error: number,
  { value, n }: Omit<Jackknife, "shifts">,
  ends: Range,
  width: number,
): number {
  const oneTask = width / n;
  const isAtEdge = n >= FEWEST_FOR_EDGES && Math.min(value - ends[0], ends[1] - value) <= oneTask + NO_SPREAD;
  return isAtEdge || error <= NO_SPREAD ? Math.max(error, oneTask) : error;
}

export const UNBOUNDED: Range = [-Infinity, Infinity];

/** Student's 95% interval, clamped to `ends`. Unknown with one cluster, or with no spread and no `width`. */
export function jackknifeFigure(clusters: ClusterSums, ends: Range, width: number): Figure {
  const { value, n, shifts } = jackknife(clusters);
  const spread = jackknifeError(total(shifts.map((shift) => shift ** 2)), shifts.length);
  const error = errorAtEdges(spread, { value, n }, ends, width);
  if (shifts.length < 2 || error <= NO_SPREAD) return { value, low: null, high: null, n };
  const reach = tQuantile(0.975, degreesOfFreedom(clusters.counts)) * error;
  return { value, low: Math.max(ends[0], value - reach), high: Math.min(ends[1], value + reach), n };
}

/** The mean over tasks with its 95% interval, which never has zero width. */
export function clusteredMean(clusters: ClusterSums, range: Range | null): Figure {
  const { sums, counts } = clusters;
  const n = total(counts);
  const isCoinTosses = n > 1 && sums.length === n && sums.every((sum) => sum === 0 || sum === 1);
  if (isCoinTosses && range?.[0] === 0 && range[1] === 1) {
    const value = total(sums) / n;
    const [low, high] = wilson(value, n);
    return { value, low, high, n };
  }
  return jackknifeFigure(clusters, range ?? UNBOUNDED, range ? range[1] - range[0] : 0);
}
