import { type Episode, MemoryState } from "@/lib/core/trace";
import { BLOCK_SIZE } from "./blocks";

/** An episode as a pack holds it, before compression. `outline` and each block's `json` are JSON texts. */
export type EncodedEpisode = Pick<Episode, "id" | "trial" | "hasSnapshots"> & {
  stepCount: number;
  outline: string;
  blocks: { firstStep: number; json: string }[];
};

/** Each block starts with a snapshot and closes once its steps outweigh that, so snapshots at most double the size. */
export function encodeEpisode({ id, trial, hasSnapshots, steps, outline }: Episode): EncodedEpisode {
  const blocks: EncodedEpisode["blocks"] = [];
  const memory = new MemoryState();
  let block: { firstStep: number; snapshot: string; steps: string[]; chars: number } | null = null;
  for (const step of steps) {
    block ??= { firstStep: step.step, snapshot: JSON.stringify(memory.list()), steps: [], chars: 0 };
    const text = JSON.stringify(step);
    block.steps.push(text);
    block.chars += text.length;
    memory.apply(step.delta);
    if (block.chars < Math.max(BLOCK_SIZE, block.snapshot.length) && step !== steps.at(-1)) continue;
    blocks.push({ firstStep: block.firstStep, json: `{"memory":${block.snapshot},"steps":[${block.steps}]}` });
    block = null;
  }
  return { id, trial, hasSnapshots, stepCount: steps.length, outline: JSON.stringify(outline), blocks };
}
