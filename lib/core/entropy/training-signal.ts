import { mean, NO_SPREAD } from "@/lib/core/stats";

/** One trial of a task: its belief entropy in nats after each turn (null if unprobed), and its outcome reward. */
export type Rollout = { entropies: readonly (number | null)[]; outcome: number };

/** By turn. Both are null for a turn without an entropy. */
type TrainingSignal = { rewards: (number | null)[]; advantages: (number | null)[] };

/** MMPO's dense reward: R = α · σ(−H) + the outcome. */
export function denseReward(entropy: number, outcome: number, alpha: number): number {
  return alpha / (1 + Math.exp(entropy)) + outcome;
}

/** Standardises against a group by its population deviation. Where the group agrees, nobody has an advantage. */
function standardiser(group: readonly number[]): (reward: number) => number {
  const centre = mean(group) ?? 0;
  const deviation = Math.sqrt(mean(group.map((reward) => (reward - centre) ** 2)) ?? 0);
  return (reward) => (deviation > NO_SPREAD ? (reward - centre) / deviation : 0);
}

/**
 * The signal for each rollout of one task. A turn's reward is standardised among the rollouts that have that turn,
 * and its advantage is the mean of those values from there to the rollout's end.
 */
export function trainingSignals(rollouts: readonly Rollout[], alpha: number): TrainingSignal[] {
  const rewardsByRollout = rollouts.map(({ entropies, outcome }) =>
    entropies.map((entropy) => (entropy === null ? null : denseReward(entropy, outcome, alpha))),
  );
  const turns = rewardsByRollout.reduce((most, { length }) => Math.max(most, length), 0);
  const standardise = Array.from({ length: turns }, (_, turn) =>
    standardiser(rewardsByRollout.flatMap((rewards) => rewards[turn] ?? [])),
  );
  return rewardsByRollout.map((rewards) => {
    let [sum, count] = [0, 0];
    const backwards = rewards.toReversed().map((reward, fromEnd) => {
      if (reward === null) return null;
      sum += standardise[rewards.length - 1 - fromEnd]?.(reward) ?? 0;
      return sum / ++count;
    });
    return { rewards, advantages: backwards.reverse() };
  });
}
