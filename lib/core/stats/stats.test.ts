import tCdf from "@stdlib/stats-base-dists-t-cdf";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as stats from ".";

const singles = (values: number[]) => stats.sumByCluster(values.map((value, at) => ({ cluster: `c${at}`, value })));
const near = (value: number, digits = 4) => expect.closeTo(value, digits);
const tasks = fc.array(
  fc.record({ cluster: fc.constantFrom("a", "b", "c", "d"), value: fc.nat(8).map((eighths) => eighths / 8) }),
  { minLength: 1 },
);

describe("textbook values", () => {
  test("Student's sleep data: a mean of 1.58 from 0.7001 to 2.4599, with t = 4.0621", () => {
    const [drug, none] = [singles([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]), singles(Array(10).fill(0))];
    expect(stats.meanDifference(stats.subtract(drug, none), null)).toEqual({
      value: near(1.58),
      low: near(0.7001),
      high: near(2.4599),
      n: 10,
    });
    expect(stats.pairedT(stats.jackknife(drug), stats.jackknife(none), null)).toBeCloseTo(4.0621, 4);
  });

  test("Wilson's interval for 81 of 263, and for 0 of 20", () => {
    const of = (right: number, n: number) =>
      stats.clusteredMean(singles(Array.from({ length: n }, (_, at) => Number(at < right))), [0, 1]);
    expect(of(81, 263)).toMatchObject({ low: near(0.2553), high: near(0.3662) });
    expect(of(0, 20)).toMatchObject({ low: near(0), high: near(0.1611) });
  });

  test("unequal clusters, worked out from the formula", () => {
    // m = 0.5; the clusters deviate by 1, −0.5 and −0.5, and leave 4, 5 and 3 tasks behind.
    const clusters = { sums: Float64Array.of(2, 0, 1), counts: Float64Array.of(2, 1, 3) };
    expect([...stats.jackknife(clusters).shifts]).toEqual([1 / 4, -1 / 10, -1 / 6]);
    expect(stats.degreesOfFreedom(clusters.counts)).toBeCloseTo(36 / 14 - 1, 12);
    const reach = (stats.clusteredMean(clusters, null).high ?? 0) - 0.5;
    expect(tCdf(reach / Math.sqrt((2 / 3) * (1 / 16 + 1 / 100 + 1 / 36)), 36 / 14 - 1)).toBeCloseTo(0.975, 9);
  });

  test("the Pareto front keeps ties and drops what is beaten", () => {
    const points = [
      [3, 9],
      [1, 5],
      [2, 5],
      [1, 5],
      [4, 8],
    ].map(([cost, merit]) => ({ cost, merit }));
    expect(stats.paretoFront(points).map(({ cost }) => cost)).toEqual([1, 1, 3]);
  });
});

describe("properties", () => {
  test("cluster sums do not depend on the order of the tasks", () => {
    fc.assert(
      fc.property(
        tasks,
        (list) => void expect(stats.sumByCluster(list.toReversed())).toEqual(stats.sumByCluster(list)),
      ),
    );
  });

  test("an interval holds its value, stays in range and has a width, unless there is one cluster", () => {
    fc.assert(
      fc.property(tasks, (list) => {
        const { value, low, high } = stats.clusteredMean(stats.sumByCluster(list), [0, 1]);
        if (new Set(list.map(({ cluster }) => cluster)).size === 1) return low === null && high === null;
        return (
          low !== null &&
          high !== null &&
          low >= 0 &&
          high <= 1 &&
          low < high &&
          low <= value + 1e-12 &&
          value <= high + 1e-12
        );
      }),
    );
  });

  const runs = fc
    .array(fc.tuple(fc.nat(30), fc.array(fc.nat(8), { minLength: 8, maxLength: 8 })), { minLength: 1 })
    .map((list) => list.map(([level, noise]) => singles(noise.map((value) => value + level))));

  test("a rank range holds the run's place by its mean, and each pair has one outcome", () => {
    fc.assert(
      fc.property(runs, (sums) => {
        const totals = sums.map((run) => stats.total(run.sums));
        const tests = stats.testPairs(sums, null);
        for (const [at, own] of totals.entries()) {
          const separation = stats.separationOf(tests, at);
          const rank = stats.rankRange(separation, sums.length, "higher");
          const place = 1 + totals.filter((other) => other > own).length;
          expect(rank.best <= place && place <= rank.worst).toBe(true);
          for (const rival of separation.below) expect(stats.separationOf(tests, rival).above).toContain(at);
          for (const rival of separation.above) expect(stats.separationOf(tests, rival).below).toContain(at);
        }
      }),
    );
  });

  test("a run that is added later gets the tests that it would have had from the start", () => {
    fc.assert(
      fc.property(runs, (sums) => {
        const later = stats.testPairs(sums.slice(-1), null, stats.testPairs(sums.slice(0, -1), null));
        expect(later).toEqual(stats.testPairs(sums, null));
      }),
    );
  });

  test("the critical t passes the tests that Holm's method passes by their p-values", () => {
    const statistics = fc.array(
      fc.nat(600).map((hundredths) => hundredths / 100),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(statistics, (ts) => {
        const rising = ts.map((t) => 2 * tCdf(-t, 9)).sort((a, b) => a - b);
        const stop = rising.findIndex((p, step) => p * (ts.length - step) >= 0.05);
        const critical = stats.holmCritical([Float64Array.from(ts)], 9);
        expect(ts.filter((t) => t > critical).length).toBe(stop < 0 ? ts.length : stop);
      }),
    );
  });
});

describe("the edges", () => {
  const run = (sizes: number[], wrong: number[]) => ({
    counts: Float64Array.from(sizes),
    sums: Float64Array.from(sizes, (size, at) => size - (wrong[at] ?? 0)),
  });
  const lowOf = (sizes: number[], wrong: number[]) => stats.clusteredMean(run(sizes, wrong), [0, 1]).low ?? Number.NaN;

  test("a perfect run's lower bound is no lower than with one task wrong, or partly wrong, in any cluster", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 2, maxLength: 30 });
    fc.assert(
      fc.property(sizes, fc.constantFrom(1, 0.5, 0.01), (list, miss) => {
        fc.pre(list.some((size) => size > 1) && stats.total(list) >= 10);
        expect(lowOf(list, [])).toBeLessThan(1);
        expect(lowOf(list, [])).toBeGreaterThanOrEqual(lowOf(list, [miss]));
      }),
    );
    const tens = Array(10).fill(10);
    expect([[], [0.01], [1]].map((wrong) => lowOf(tens, wrong))).toEqual([near(0.9774), near(0.9773), near(0.9674)]);
  });

  test("500 of 500 beats 0 of 500 over five clusters", () => {
    const sizes = Array(5).fill(100);
    const tests = stats.testPairs([run(sizes, []), run(sizes, sizes)], [0, 1]);
    expect([0, 1].map((at) => stats.rankRange(stats.separationOf(tests, at), 2, "higher"))).toEqual([
      { best: 1, worst: 1 },
      { best: 2, worst: 2 },
    ]);
  });
});
