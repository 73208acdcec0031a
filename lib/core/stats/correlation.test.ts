import fc from "fast-check";
import { expect, test } from "vitest";
import { type Pair, pearson } from "./correlation";

const zip = (ys: number[]) => ys.map((y, x): Pair => [x, y]);

test("r = 8 / 10 on five pairs has the interval tanh(ln 3 ± 1.96 / √2)", () => {
  expect(pearson(zip([2, 1, 4, 3, 5]))).toEqual({
    value: expect.closeTo(0.8, 12),
    low: expect.closeTo(-0.2796, 4),
    high: expect.closeTo(0.9862, 4),
    n: 5,
  });
});

test("r is unknown without variation, and its interval with three pairs or a perfect line", () => {
  expect([pearson([]), pearson(zip([0.1, 0.1, 0.1]))]).toEqual([null, null]);
  expect(pearson(zip([1, 3, 2]))).toMatchObject({ value: expect.closeTo(0.5), low: null });
  expect(pearson(zip([8, 6, 4, 2]))).toMatchObject({ value: expect.closeTo(-1), high: null });
});

test("a shift changes nothing, and a negative scale only the sign", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: -99, max: 99 }), { minLength: 2 }), (ys) => {
      expect(pearson(zip(ys.map((y) => 1e6 - 3 * y)))?.value).toBeCloseTo(-(pearson(zip(ys))?.value ?? 2), 9);
    }),
  );
});
