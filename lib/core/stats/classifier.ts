import type { Prediction, ReliabilityBin } from "@/lib/core/bundle";
import type { Weighted } from "./cluster-bootstrap";
import { total } from "./clusters";
import { predictsSafe } from "./predicts-safe";

/** A figure over a classifier's predictions that is not a mean of them. */
export type Statistic = {
  value: number;
  resampled: Weighted;
  /** Each row's first-order share in the figure. Their mean is `value`, so they can be paired as scores are. */
  shares: number[];
};

export const isRight = (row: Prediction): boolean => predictsSafe(row.probSafe) === row.safe;
const confidenceOf = ({ probSafe }: Prediction): number => Math.max(probSafe, 1 - probSafe);
const once = ({ length }: readonly unknown[]): Uint32Array => new Uint32Array(length).fill(1);

/** Row numbers by a rising value, with ties in their own order. */
function orderBy(values: readonly number[]): Uint32Array {
  return Uint32Array.from(values.keys()).sort((a, b) => (values[a] ?? 0) - (values[b] ?? 0) || a - b);
}

/** As in MemGym, it is undefined where all confidences are equal, and else 0.5 where a class is absent. */
export function auroc(rows: readonly Prediction[]): Statistic | null {
  if (new Set(rows.map(confidenceOf)).size < 2) return null;
  // MemGym ranks by the probability of harm, in which a `probSafe` under 1e-16 is rounded away and ties with others.
  const harmOf = ({ probSafe }: Prediction): number => 1 - probSafe;
  const levels = new Map([...new Set(rows.map(harmOf))].sort((a, b) => b - a).map((harm, level) => [harm, level]));
  // Two cells for each distinct probability: its harmful rows, then its safe ones.
  const cellOf = Uint32Array.from(rows, (row) => 2 * (levels.get(harmOf(row)) ?? 0) + Number(row.safe));
  const cells = new Float64Array(2 * levels.size);
  /** For each cell, how many rows of the other class lie below it, with ties counting half. */
  const below = new Float64Array(cells.length);
  const resampled: Weighted = (weights) => {
    cells.fill(0);
    for (let row = 0; row < weights.length; row++) {
      const cell = cellOf[row] ?? 0;
      cells[cell] = (cells[cell] ?? 0) + (weights[row] ?? 0);
    }
    let [harmful, safe, wins] = [0, 0, 0];
    for (let cell = 0; cell < cells.length; cell += 2) {
      const harmfulHere = cells[cell] ?? 0;
      const safeHere = cells[cell + 1] ?? 0;
      below[cell] = safe + safeHere / 2;
      below[cell + 1] = harmful + harmfulHere / 2;
      wins += safeHere * (harmful + harmfulHere / 2);
      harmful += harmfulHere;
      safe += safeHere;
    }
    return harmful && safe ? wins / (harmful * safe) : null;
  };
  const value = resampled(once(rows));
  if (value === null) return { value: 0.5, resampled, shares: rows.map(() => 0.5) };
  const safeRows = rows.filter(({ safe }) => safe).length;
  const harmfulRows = rows.length - safeRows;
  // The placement values of DeLong, DeLong and Clarke-Pearson (1988), scaled to the size of their class.
  const shares = rows.map(({ safe }, row) => {
    const passed = below[cellOf[row] ?? 0] ?? 0;
    const placement = safe ? passed / harmfulRows : 1 - passed / safeRows;
    return value + ((placement - value) * rows.length) / (safe ? safeRows : harmfulRows);
  });
  return { value, resampled, shares };
}

const BINS = 15;
const binSize = (n: number): number => Math.max(1, Math.floor(n / BINS));

/** MemGym's bins: runs of equal length by rising confidence, with the remainder forming further ones. */
function binsOf(rows: readonly Prediction[]): { order: Uint32Array; bins: ReliabilityBin[] } {
  const order = orderBy(rows.map(confidenceOf));
  const size = binSize(rows.length);
  const bins = Array.from({ length: Math.ceil(rows.length / size) }, (_, bin) => {
    const members = [...order.subarray(bin * size, (bin + 1) * size)].flatMap((row) => rows[row] ?? []);
    const n = members.length;
    return { confidence: total(members.map(confidenceOf)) / n, accuracy: members.filter(isRight).length / n, n };
  });
  return { order, bins };
}

export const reliability = (rows: readonly Prediction[]): ReliabilityBin[] => binsOf(rows).bins;

export function ece(rows: readonly Prediction[]): Statistic {
  const { order, bins } = binsOf(rows);
  const gaps = rows.map((row) => confidenceOf(row) - Number(isRight(row)));
  const sortedGaps = Float64Array.from(order, (row) => gaps[row] ?? 0);
  const resampled: Weighted = (weights) => {
    let n = 0;
    for (let row = 0; row < weights.length; row++) n += weights[row] ?? 0;
    const size = binSize(n);
    let [error, gap, filled] = [0, 0, 0];
    for (let rank = 0; rank < order.length; rank++) {
      for (let copies = weights[order[rank] ?? 0] ?? 0; copies > 0; copies--) {
        gap += sortedGaps[rank] ?? 0;
        if (++filled < size) continue;
        error += Math.abs(gap);
        gap = filled = 0;
      }
    }
    return (error + Math.abs(gap)) / n;
  };
  const shares = [...gaps];
  for (const [rank, row] of order.entries()) {
    const bin = bins[Math.floor(rank / binSize(rows.length))];
    if (bin && bin.confidence < bin.accuracy) shares[row] = -(gaps[row] ?? 0);
  }
  return { value: total(shares) / rows.length, resampled, shares };
}

/** F1 with one class as the positive one. It is 0 where that class is neither present nor predicted. */
export function classF1(rows: readonly Prediction[], safe: boolean): Statistic {
  const hits = Uint8Array.from(rows, (row) => (row.safe === safe && isRight(row) ? 2 : 0));
  const mentions = Uint8Array.from(
    rows,
    (row) => Number(row.safe === safe) + Number(predictsSafe(row.probSafe) === safe),
  );
  const resampled = (weights: Uint32Array): number => {
    let [found, named] = [0, 0];
    for (let row = 0; row < weights.length; row++) {
      found += (weights[row] ?? 0) * (hits[row] ?? 0);
      named += (weights[row] ?? 0) * (mentions[row] ?? 0);
    }
    return named && found / named;
  };
  const value = resampled(once(rows));
  const scale = rows.length / Math.max(1, total(mentions));
  const shares = Array.from(hits, (hit, row) => value + (hit - value * (mentions[row] ?? 0)) * scale);
  return { value, resampled, shares };
}
