import { type Range, total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import { type BestOfN, bestOfN } from "../best-of-n";
import { type Rollout, trainingSignals } from "../training-signal";
import { entropyAt, lastEntropy, type ProbedTask, type ProbedTrack } from "./probed";

/** The trials of one task. `steps` numbers each trial's turns. */
export type TrialGroup = {
  task: string;
  trials: (Rollout & { episode: string; trial: number; steps: number[] })[];
};

function repeated(tasks: readonly ProbedTask[]): [string, ProbedTask[]][] {
  // Most runs have one trial, and are spared a group for each of their tasks.
  if (tasks.every(({ curve }) => curve.trial === 0)) return [];
  const scored = tasks.filter(({ score }) => score !== null);
  return [...groupBy(scored, ({ task }) => task)].filter(([, trials]) => trials.length > 1);
}

/** Only tasks with several scored trials, since an advantage is relative to the others. */
export function* trialGroups({ tasks, provenance }: ProbedTrack): Generator<TrialGroup> {
  for (const [task, members] of repeated(tasks)) {
    const trials = members.map(({ curve: { episode, trial, steps }, seen, score }) => ({
      episode,
      trial,
      outcome: score ?? 0,
      steps: steps.slice(0, seen).map(({ step }) => step),
      entropies: steps.slice(0, seen).map((step) => entropyAt(step, provenance)),
    }));
    yield { task, trials: trials.sort((a, b) => a.trial - b.trial) };
  }
}

type Turn = { step: number; entropy: number | null; reward: number | null; advantage: number | null };
type TrialSignal = { episode: string; trial: number; outcome: number; turns: Turn[] };

export function signalsOf({ trials }: TrialGroup, alpha: number): TrialSignal[] {
  const signals = trainingSignals(trials, alpha);
  return trials.map(({ episode, trial, outcome, steps, entropies }, index) => ({
    episode,
    trial,
    outcome,
    turns: steps.map((step, at) => ({
      step,
      entropy: entropies[at] ?? null,
      reward: signals[index]?.rewards[at] ?? null,
      advantage: signals[index]?.advantages[at] ?? null,
    })),
  }));
}

/** The paper does not say which entropy picks the trial, so both are offered. */
export type Picks = Record<"last" | "mean", BestOfN[]>;

export function bestOfNByEntropy(tasks: readonly ProbedTask[], range: Range | null): Picks {
  const groups = repeated(tasks);
  const by = (entropyOf: (task: ProbedTask) => number): BestOfN[] =>
    bestOfN(
      groups.map(([, members]) => ({
        cluster: members[0]?.cluster ?? "",
        trials: members.map((task) => ({ entropy: entropyOf(task), outcome: task.score ?? 0 })),
      })),
      range,
    );
  return { last: by(lastEntropy), mean: by(({ entropies }) => total(entropies) / entropies.length) };
}

/** A task that shows the signal at work: the first whose trials end differently. */
export function tellingGroup(track: ProbedTrack): TrialGroup | null {
  let first: TrialGroup | null = null;
  for (const group of trialGroups(track)) {
    if (new Set(group.trials.map(({ outcome }) => outcome)).size > 1) return group;
    first ??= group;
  }
  return first;
}
