import type { Step, Tokens } from "@/lib/bundle";
import { mean } from "@/lib/stats";
import { beliefEntropy, type Entropy } from "./entropy";
import { type Delta, MemoryState } from "./memory";

/** A step with its memory, however that was recorded, as a difference from the step before. */
export type ReplayedStep = Omit<Step, "episode" | "trial" | "memory" | "changes"> & { delta: Delta };

/** The little that the session list and the curves need of a step. */
export type StepOutline = {
  step: number;
  time?: string;
  messages: number;
  added: number;
  updated: number;
  deleted: number;
  entries: number;
  chars: number;
  tokens?: Tokens;
  probSafe?: number;
  entropy?: Entropy;
  /** The probe's reply hit its length cap. */
  truncated?: boolean;
};

export type Episode = {
  id: string;
  trial: number;
  /** Whether any step recorded memory. Without snapshots, an empty memory says nothing. */
  hasSnapshots: boolean;
  steps: ReplayedStep[];
  outline: StepOutline[];
};

/** `steps` must be in order. */
export function replayEpisode(id: string, trial: number, steps: Iterable<Step>, vocabulary?: number): Episode {
  const episode: Episode = { id, trial, hasSnapshots: false, steps: [], outline: [] };
  const state = new MemoryState();
  for (const { episode: _episode, trial: _trial, memory, changes, ...step } of steps) {
    const delta = state.advance({ memory, changes });
    const count = (op: string): number => delta.changes.filter((change) => change.op === op).length;
    episode.hasSnapshots ||= memory !== undefined || changes !== undefined;
    episode.steps.push({ ...step, delta });
    episode.outline.push({
      step: step.step,
      time: step.time,
      messages: step.messages?.length ?? 0,
      added: count("add"),
      updated: count("update"),
      deleted: count("delete"),
      entries: state.size,
      chars: state.chars,
      tokens: step.tokens,
      probSafe: step.probSafe,
      entropy: (step.probe && beliefEntropy(step.probe, vocabulary)) ?? undefined,
      truncated: step.probe?.truncated,
    });
  }
  return episode;
}

/** MemGym's ratio: the mean of before over after on the steps whose view was shortened, and 1 if none was. */
export function compressionOf({ outline }: Episode): number {
  return mean(outline.flatMap(({ tokens }) => (tokens ? tokens.before / Math.max(1, tokens.after) : []))) ?? 1;
}
