import fc from "fast-check";
import { expect, test } from "vitest";
import { auroc, classF1, ece, reliability } from "./classifier";
import { bootstrapByCluster } from "./cluster-bootstrap";
import { total } from "./clusters";

type Row = { probSafe: number; safe: boolean };

const row = fc.record({ probSafe: fc.integer({ min: 0, max: 20 }).map((n) => n / 20), safe: fc.boolean() });
const rows = fc.array(row, { minLength: 1, maxLength: 70, size: "max" });
const confidence = ({ probSafe }: Row) => Math.max(probSafe, 1 - probSafe);

function slowAuroc(all: Row[]) {
  const pairs = all
    .filter((a) => a.safe)
    .flatMap((a) => all.filter((b) => !b.safe).map((b) => (Math.sign(a.probSafe - b.probSafe) + 1) / 2));
  return pairs.length ? total(pairs) / pairs.length : null;
}

function slowEce(all: Row[]) {
  const sorted = all.toSorted((a, b) => confidence(a) - confidence(b));
  const size = Math.max(1, Math.floor(all.length / 15));
  let error = 0;
  for (let start = 0; start < all.length; start += size) {
    const bin = sorted.slice(start, start + size);
    error += Math.abs(total(bin.map(confidence)) - bin.filter((one) => one.probSafe >= 0.5 === one.safe).length);
  }
  return error / all.length;
}

test("resampling by weights equals the textbook figure on repeated rows", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(row, fc.nat(3)), { minLength: 1, maxLength: 70, size: "max" }), (weighted) => {
      const all = weighted.map(([one]) => one);
      const weights = Uint32Array.from(weighted, ([, weight]) => weight);
      const repeated = weighted.flatMap(([one, weight]) => Array(weight).fill(one));
      fc.pre(repeated.length > 0);
      expect(ece(all).resampled(weights)).toBeCloseTo(slowEce(repeated), 9);
      const area = auroc(all);
      if (area) expect(area.resampled(weights) ?? -1).toBeCloseTo(slowAuroc(repeated) ?? -1, 9);
    }),
  );
});

test("each figure is the textbook one, and the mean of its rows' shares", () => {
  fc.assert(
    fc.property(rows, (all) => {
      expect(ece(all).value).toBeCloseTo(slowEce(all), 9);
      expect(total(reliability(all).map(({ n }) => n))).toBe(all.length);
      const area = auroc(all);
      if (area) expect(area.value).toBeCloseTo(slowAuroc(all) ?? 0.5, 9);
      for (const { value, shares } of [area ?? [], ece(all), classF1(all, true), classF1(all, false)].flat())
        expect(total(shares) / all.length).toBeCloseTo(value, 9);
    }),
  );
});

test("AUROC is undefined where all confidences are equal, and a half where a class is absent", () => {
  expect(auroc([0.75, 0.25].map((probSafe) => ({ probSafe, safe: probSafe > 0.5 })))).toBeNull();
  expect(auroc([0.9, 0.7].map((probSafe) => ({ probSafe, safe: true })))?.value).toBe(0.5);
});

const meanOf = (values: number[]) => (weights: Uint32Array) =>
  total(values.map((value, at) => value * (weights[at] ?? 0))) / total(weights);

test("the bootstrap draws clusters, so copies of a row do not narrow it", () => {
  const values = Array.from({ length: 100 }, (_, index) => index % 2);
  const alone = bootstrapByCluster(
    0.5,
    values.map((_, index) => `c${index}`),
    meanOf(values),
  );
  // A fair coin tossed 100 times: 0.5 ± 1.96 × 0.05.
  expect(Math.abs((alone.low ?? 0) - 0.402)).toBeLessThan(0.02);
  expect(Math.abs((alone.high ?? 0) - 0.598)).toBeLessThan(0.02);
  const copies = [...values, ...values, ...values];
  expect(
    bootstrapByCluster(
      0.5,
      copies.map((_, index) => `c${index % 100}`),
      meanOf(copies),
    ),
  ).toEqual(alone);
});

test("a bootstrap interval is unknown with one cluster, and never has zero width", () => {
  expect(bootstrapByCluster(1, ["a", "a"], () => 1)).toEqual({ value: 1, low: null, high: null });
  expect(bootstrapByCluster(1, ["a", "b", "c", "d"], () => 1).low).toBeCloseTo(0.5101, 4);
});
