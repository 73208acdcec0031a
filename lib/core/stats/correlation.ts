import type { Figure } from "@/lib/core/bundle";
import { mean, total } from "./clusters";
import { NO_SPREAD, Z_95 } from "./interval";

export type Pair = readonly [x: number, y: number];

function deviations(values: readonly number[]): { from: number[]; norm: number } {
  const centre = mean(values) ?? 0;
  const from = values.map((value) => value - centre);
  return { from, norm: Math.sqrt(total(from.map((deviation) => deviation ** 2))) };
}

/**
 * Pearson's r with Fisher's 95% interval, tanh(atanh r ± 1.96 / √(n − 3)). The pairs must be independent: give one for
 * each episode, and not one for each of its tasks. Null if either side never varies.
 */
export function pearson(pairs: readonly Pair[]): Figure | null {
  const { length: n } = pairs;
  const [xs, ys] = [deviations(pairs.map(([x]) => x)), deviations(pairs.map(([, y]) => y))];
  if (Math.min(xs.norm, ys.norm) <= NO_SPREAD * Math.sqrt(n)) return null;
  const products = total(xs.from.map((x, index) => x * (ys.from[index] ?? 0)));
  const value = Math.max(-1, Math.min(1, products / (xs.norm * ys.norm)));
  // A perfect line would get an interval of no width.
  if (n < 4 || 1 - Math.abs(value) < NO_SPREAD) return { value, low: null, high: null, n };
  const reach = Z_95 / Math.sqrt(n - 3);
  return { value, low: Math.tanh(Math.atanh(value) - reach), high: Math.tanh(Math.atanh(value) + reach), n };
}
