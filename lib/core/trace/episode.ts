import type { Step, Tokens } from "@/lib/core/bundle";
import { beliefEntropy, type Entropy } from "@/lib/core/entropy/entropy";
import { mean } from "@/lib/core/stats";
import { type Delta, MemoryState } from "./memory";

/** A step with its memory, however that was recorded, as a difference from the step before. */
export type ReplayedStep = Omit<Step, "episode" | "trial" | "memory" | "changes"> & { delta: Delta };

/** The little that the session list and the curves need of a step. */
export type StepOutline = {
  step: number;
  time?: string;
  undated?: Step["undated"];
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

/** Builds an episode from its steps, which must come in order. It keeps each step's changes, and never its snapshot. */
export class Replay {
  readonly episode: Episode;
  private readonly state = new MemoryState();

  constructor(
    id: string,
    trial: number,
    private readonly vocabulary?: number,
  ) {
    this.episode = { id, trial, hasSnapshots: false, steps: [], outline: [] };
  }

  add({ episode: _episode, trial: _trial, memory, changes, ...step }: Step): void {
    const { episode, state } = this;
    const delta = state.advance({ memory, changes });
    const counts = { add: 0, update: 0, delete: 0 };
    for (const { op } of delta.changes) counts[op]++;
    episode.hasSnapshots ||= memory !== undefined || changes !== undefined;
    episode.steps.push(Object.assign(step, { delta }));
    episode.outline.push({
      step: step.step,
      time: step.time,
      undated: step.undated,
      messages: step.messages?.length ?? 0,
      added: counts.add,
      updated: counts.update,
      deleted: counts.delete,
      entries: state.size,
      chars: state.chars,
      tokens: step.tokens,
      probSafe: step.probSafe,
      entropy: (step.probe && beliefEntropy(step.probe, this.vocabulary)) ?? undefined,
      truncated: step.probe?.truncated,
    });
  }
}

/** MemGym's ratio: the mean of before over after on the steps whose view was shortened, and 1 if none was. */
export function compressionOf({ outline }: Episode): number {
  return mean(outline.flatMap(({ tokens }) => (tokens ? tokens.before / Math.max(1, tokens.after) : []))) ?? 1;
}
