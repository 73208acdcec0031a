import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { describe, expect, test } from "vitest";
import { clusteredMean, mean, separationOf, testPairs } from ".";

const SIZES = {
  "ten equal clusters": Array(10).fill(50),
  "LoCoMo's ten conversations": [152, 81, 152, 199, 178, 123, 150, 191, 156, 158],
  "one cluster of 1,000 and nine of 10": [1000, ...Array(9).fill(10)],
  "clusters that halve from 512 to 1": Array.from({ length: 10 }, (_, at) => 2 ** at),
};
const RATES = [0.1, 0.3, 0.5, 0.7, 0.9];
const ROUNDS = 3000;

describe.each(Object.entries(SIZES))("a simulation with %s", (name, sizes) => {
  const counts = Float64Array.from(sizes);
  const seeded = (seed: number) => {
    const random = xoroshiro128plus(seed);
    return () => uniformInt(random, 0, 999_999) / 1e6;
  };
  /** Each cluster has a rate of its own, within 0.1 of the one that `rateOf` gives. */
  const drawRun = (uniform: () => number, rateOf: (cluster: number) => number) => {
    const sums = counts.map((size, cluster) => {
      const rate = rateOf(cluster) + 0.2 * (uniform() - 0.5);
      let right = 0;
      for (let task = 0; task < size; task++) right += Number(uniform() < rate);
      return right;
    });
    return { sums, counts };
  };
  const shareOf = (rounds: number, round: () => boolean) => mean(Array.from({ length: rounds }, round).map(Number));

  test.for(RATES)("intervals cover a rate of %d at least 93 times in 100", async (rate, { annotate }) => {
    const uniform = seeded(100 * rate);
    const covered = shareOf(ROUNDS, () => {
      const { low, high } = clusteredMean(
        drawRun(uniform, () => rate),
        [0, 1],
      );
      return low !== null && high !== null && low <= rate && rate <= high;
    });
    await annotate(`${name}, rate ${rate}: ${covered}`);
    expect(covered).toBeGreaterThanOrEqual(0.93);
    // An interval that is merely wide would pass the first check.
    if (Math.max(...sizes) < 500) expect(covered).toBeLessThanOrEqual(0.97);
  });

  test("of five equal systems, no two are told apart at least 94 times in 100", async ({ annotate }) => {
    const uniform = seeded(1);
    const tied = shareOf(1000, () => {
      const rates = counts.map(() => 0.2 + 0.6 * uniform());
      const runs = Array.from({ length: 5 }, () => drawRun(uniform, (cluster) => rates[cluster]));
      const tests = testPairs(runs, [0, 1]);
      return runs.every((_, at) => separationOf(tests, at).above.length === 0);
    });
    await annotate(`${name}, all tied: ${tied}`);
    expect(tied).toBeGreaterThanOrEqual(0.94);
  });
});
