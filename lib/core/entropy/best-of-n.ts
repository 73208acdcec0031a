import type { Figure } from "@/lib/core/bundle";
import { clusteredMean, mean, type Range, sumByCluster } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";

/** `entropy` is whatever the pick goes by, such as the trial's last belief entropy. A higher outcome is better. */
export type Candidate = { entropy: number; outcome: number };
type TaskTrials = { cluster: string; trials: readonly Candidate[] };

/** The outcome to expect when one of `n` trials is kept. `gain` is that of the lowest entropy over a random pick. */
export type BestOfN = { n: number; lowestEntropy: Figure; random: Figure; oracle: Figure; gain: Figure };

/** Outcomes from the most preferred trial to the least. Trials that tie share their mean, as a coin would give. */
function inOrder(trials: readonly Candidate[], cost: (trial: Candidate) => number): number[] {
  return [...groupBy(trials, cost)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, tied]) => {
      const outcomes = tied.map(({ outcome }) => outcome);
      return outcomes.fill(mean(outcomes) ?? 0);
    });
}

/** Exactly, over all draws of n from G: the trial in place i, from 0, is the first in C(G−1−i, n−1) of C(G, n). */
function expectedFirst(outcomes: readonly number[], n: number): number {
  const { length } = outcomes;
  let [chance, expected] = [n / length, 0];
  for (const [place, outcome] of outcomes.slice(0, length - n + 1).entries()) {
    expected += chance * outcome;
    chance *= (length - place - n) / (length - place - 1);
  }
  return expected;
}

const EVERY_SIZE_UP_TO = 32;

/** Each N costs a pass over all trials, so past the first few they double. */
function sizesUpTo(most: number): number[] {
  const sizes: number[] = [];
  for (let n = 1; n < most; n += n < EVERY_SIZE_UP_TO ? 1 : n) sizes.push(n);
  return [...sizes, most];
}

/** N goes up to what all tasks can supply, so that all cover the same tasks. Those of one trial are left out. */
export function bestOfN(tasks: readonly TaskTrials[], range: Range | null): BestOfN[] {
  const ordered = tasks
    .filter(({ trials }) => trials.length > 1)
    .map(({ cluster, trials }) => ({
      cluster,
      byEntropy: inOrder(trials, ({ entropy }) => entropy),
      byOutcome: inOrder(trials, ({ outcome }) => -outcome),
    }));
  if (ordered.length === 0) return [];
  const figure = (of: (task: (typeof ordered)[number]) => number, within = range): Figure =>
    clusteredMean(sumByCluster(ordered.map((task) => ({ cluster: task.cluster, value: of(task) }))), within);
  const random = figure(({ byEntropy }) => expectedFirst(byEntropy, 1));
  const most = ordered.reduce((least, { byEntropy }) => Math.min(least, byEntropy.length), Infinity);
  return sizesUpTo(most).map((n) => ({
    n,
    random,
    lowestEntropy: figure(({ byEntropy }) => expectedFirst(byEntropy, n)),
    oracle: figure(({ byOutcome }) => expectedFirst(byOutcome, n)),
    gain: figure(({ byEntropy }) => expectedFirst(byEntropy, n) - expectedFirst(byEntropy, 1), null),
  }));
}
