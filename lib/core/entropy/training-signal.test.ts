import fc from "fast-check";
import { expect, test } from "vitest";
import { mean } from "@/lib/core/stats";
import { bestOfN, type Candidate } from "./best-of-n";
import { denseReward, trainingSignals } from "./training-signal";

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));

test("rewards and advantages of three rollouts, at α = 1", () => {
  const rollouts = [
    { entropies: [0.9, 0.6, 0.3], outcome: 1 },
    { entropies: [0.8, 0.9, 1.0], outcome: 0 },
    { entropies: [0.5, 0.5, 0.5], outcome: 0 },
  ];
  expect(trainingSignals(rollouts, 1)).toEqual([
    { rewards: near(1.2891, 1.3543, 1.4256), advantages: near(1.4103, 1.4097, 1.4091) },
    { rewards: near(0.31, 0.2891, 0.2689), advantages: near(-0.7956, -0.8027, -0.8087) },
    { rewards: near(0.3775, 0.3775, 0.3775), advantages: near(-0.6147, -0.6069, -0.6004) },
  ]);
  expect(denseReward(0, 1, 0.5)).toBe(1.25);
});

test("a turn that only one rollout has gives no advantage, and an unprobed one has none", () => {
  const rollouts = [
    { entropies: [0, null, 0], outcome: 1 },
    { entropies: [0], outcome: 0 },
  ];
  expect(trainingSignals(rollouts, 1).map(({ advantages }) => advantages)).toEqual([[0.5, null, 0], [-1]]);
});

const subsets = <T>(items: T[], size: number): T[][] =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

test("best-of-N is the mean over every draw of N trials, with ties shared", () => {
  const trial = fc.record({ entropy: fc.nat(3), outcome: fc.constantFrom(0, 0.5, 1) });
  const lowest = (draw: Candidate[]) => {
    const least = Math.min(...draw.map(({ entropy }) => entropy));
    return mean(draw.filter(({ entropy }) => entropy === least).map(({ outcome }) => outcome)) ?? 0;
  };
  fc.assert(
    fc.property(fc.array(trial, { minLength: 2, maxLength: 6 }), (trials) => {
      const curve = bestOfN([{ cluster: "a", trials }], [0, 1]);
      expect(curve).toHaveLength(trials.length);
      for (const { n, lowestEntropy, oracle, random, gain } of curve) {
        const over = (pick: (draw: Candidate[]) => number) => mean(subsets(trials, n).map(pick)) ?? 0;
        const [kept, any] = [over(lowest), over((draw) => mean(draw.map(({ outcome }) => outcome)) ?? 0)];
        const best = over((draw) => Math.max(...draw.map(({ outcome }) => outcome)));
        expect([lowestEntropy, oracle, random, gain].map(({ value }) => value)).toEqual(
          near(kept, best, any, kept - any),
        );
      }
    }),
  );
});

test("N stops at the fewest trials among the tasks that have several", () => {
  const task = (count: number) => ({ cluster: `${count}`, trials: Array(count).fill({ entropy: 1, outcome: 1 }) });
  expect(bestOfN([task(1), task(2), task(5)], [0, 1]).map(({ n, oracle }) => [n, oracle.n])).toEqual([
    [1, 2],
    [2, 2],
  ]);
  expect(bestOfN([task(1)], [0, 1])).toEqual([]);
});
