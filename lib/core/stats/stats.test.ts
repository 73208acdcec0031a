import fc from "fast-check";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { describe, expect, test } from "vitest";
import * as stats from ".";

const singles = (values: number[]) => stats.sumByCluster(values.map((value, at) => ({ cluster: `c${at}`, value })));
const near = (value: number, digits = 4) => expect.closeTo(value, digits);
const tasks = fc.array(
  fc.record({ cluster: fc.constantFrom("a", "b", "c", "d"), value: fc.nat(8).map((eighths) => eighths / 8) }),
  { minLength: 1 },
);

describe("textbook values", () => {
  test("Student's sleep data: a mean of 1.58 from 0.7001 to 2.4599, with p = 0.002833", () => {
    const differences = singles([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]);
    expect(stats.meanDifference(differences, null)).toEqual({
      value: near(1.58),
      low: near(0.7001),
      high: near(2.4599),
      n: 10,
    });
    expect(stats.pairedTest(differences).p).toBeCloseTo(0.002833, 6);
  });

  test("Wilson's interval for 81 of 263, and for 0 of 20", () => {
    const of = (right: number, n: number) =>
      stats.clusteredMean(singles(Array.from({ length: n }, (_, at) => Number(at < right))), [0, 1]);
    expect(of(81, 263)).toMatchObject({ low: near(0.2553), high: near(0.3662) });
    expect(of(0, 20)).toMatchObject({ low: near(0), high: near(0.1611) });
  });

  test("the sign test needs six clusters that agree", () => {
    expect([1, 5, 6].map((n) => stats.pairedTest(singles(Array(n).fill(0.1))).p)).toEqual([1, 0.0625, 0.03125]);
    expect(stats.pairedTest(singles(Array(50).fill(0))).p).toBe(1);
  });

  test("Holm's adjustment", () => {
    expect(stats.holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02].map((p) => near(p)));
  });

  test("unequal clusters, worked out from the formula", () => {
    // m = 0.5; the clusters deviate by 1, −0.5 and −0.5; SE² = 3/2 · 1.5 / 36.
    const clusters = { sums: Float64Array.of(2, 0, 1), counts: Float64Array.of(2, 1, 3) };
    expect(stats.clusteredError(clusters, 0.5, 6)).toBeCloseTo(0.25, 12);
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

  test("a rank range holds the run's place by its mean, and is the same for a run that is placed from outside", () => {
    const runs = fc.array(fc.tuple(fc.nat(30), fc.array(fc.nat(8), { minLength: 8, maxLength: 8 })), { minLength: 1 });
    fc.assert(
      fc.property(runs, (list) => {
        const sums = list.map(([level, noise]) => singles(noise.map((value) => value + level)));
        const totals = sums.map((run) => stats.total(run.sums));
        for (const [at, separation] of stats.separateAll(sums).entries()) {
          const rank = stats.rankRange(separation, sums.length, "higher");
          const place = 1 + totals.filter((other) => other > totals[at]).length;
          expect(rank.best <= place && place <= rank.worst).toBe(true);
          expect(stats.rankRange(stats.separateFrom(sums[at], sums.toSpliced(at, 1)), sums.length, "higher")).toEqual(
            rank,
          );
        }
      }),
    );
  });
});

describe.each([10, 100])("a simulation with %i clusters of 20 to 60 tasks", (groups) => {
  const random = xoroshiro128plus(groups);
  const uniform = () => uniformInt(random, 0, 999_999) / 1e6;
  const drawSizes = () => Float64Array.from({ length: groups }, () => uniformInt(random, 20, 60));
  /** Each cluster has a rate of its own, within 0.15 of the one that `rateOf` gives. */
  const drawRun = (counts: Float64Array, rateOf: (cluster: number) => number) => {
    const sums = counts.map((size, cluster) => {
      const rate = rateOf(cluster) + 0.3 * (uniform() - 0.5);
      let right = 0;
      for (let task = 0; task < size; task++) right += Number(uniform() < rate);
      return right;
    });
    return { sums, counts };
  };
  const shareOf = (rounds: number, round: () => number) => stats.mean(Array.from({ length: rounds }, round)) ?? 0;

  test.each([0.2, 0.5, 0.8])("intervals cover a rate of %d 93 to 97 times in 100", (rate) => {
    const covered = shareOf(groups === 10 ? 6000 : 2000, () => {
      const { low, high } = stats.clusteredMean(
        drawRun(drawSizes(), () => rate),
        [0, 1],
      );
      return Number(low !== null && high !== null && low <= rate && rate <= high);
    });
    expect(covered).toBeGreaterThanOrEqual(0.93);
    expect(covered).toBeLessThanOrEqual(0.97);
  });

  test("among five equal systems, a run's range spans them all at least 94 times in 100", () => {
    const spanned = shareOf(groups === 10 ? 4000 : 600, () => {
      const counts = drawSizes();
      const rates = counts.map(() => 0.2 + 0.6 * uniform());
      const runs = Array.from({ length: 5 }, () => drawRun(counts, (cluster) => rates[cluster]));
      return stats.separateAll(runs).filter(({ above, below }) => above.length + below.length === 0).length / 5;
    });
    expect(spanned).toBeGreaterThanOrEqual(0.94);
  });
});
