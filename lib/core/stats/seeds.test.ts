import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { clusteredMean } from "./interval";
import { overSeeds } from "./seeds";

test("it joins the reach over tasks and the reach over seeds", () => {
  const runs = [0.5, 0.6, 0.7].map((value) => ({ value, low: value - 0.03, high: value + 0.04 }));
  const seedReach = (4.302653 * 0.1) / Math.sqrt(3);
  const { value, low, high } = overSeeds(runs, [0, 1]);
  expect(value).toBeCloseTo(0.6, 10);
  expect(low).toBeCloseTo(0.6 - Math.hypot(0.03, seedReach), 5);
  expect(high).toBeCloseTo(0.6 + Math.hypot(0.04, seedReach), 5);
  expect(overSeeds([runs[0], runs[2]], [0, 1])).toMatchObject({ low: 0, high: 1 });
  expect(overSeeds([runs[0], { value: 1, low: null, high: null }], null)).toEqual({
    value: 0.75,
    low: null,
    high: null,
  });
});

const CASES = [2, 3, 5].flatMap((seeds) => [
  { seeds, bySeed: 0, byCluster: 0.25 },
  { seeds, bySeed: 0.08, byCluster: 0.15 },
  { seeds, bySeed: 0.12, byCluster: 0 },
]);

test.each(CASES)("it covers the truth with $seeds seeds of spread $bySeed, and clusters of $byCluster", (shape) => {
  const generator = xoroshiro128plus(7);
  const random = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const [rounds, tasks] = [1000, 30];
  let covered = 0;
  for (let round = 0; round < rounds; round++) {
    const clusters = Array.from({ length: 10 }, () => 0.5 + shape.byCluster * (2 * random() - 1));
    const runs = Array.from({ length: shape.seeds }, () => {
      const luck = shape.bySeed * normal();
      const sums = Float64Array.from(clusters, (share) => {
        let right = 0;
        for (let task = 0; task < tasks; task++) right += Number(random() < share + luck);
        return right;
      });
      return clusteredMean({ sums, counts: sums.map(() => tasks) }, [0, 1]);
    });
    const { low, high } = overSeeds(runs, [0, 1]);
    covered += Number(low <= 0.5 && high >= 0.5);
  }
  expect(covered / rounds).toBeGreaterThanOrEqual(0.93);
});
