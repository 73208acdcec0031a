import { MemoryState, type ReplayedStep } from "@/lib/core/trace";
import { BLOCK_SIZE } from "./blocks";

/** Each block starts with a snapshot and closes once its steps outweigh that, so snapshots at most double the size. */
export function* blocksOf(steps: readonly ReplayedStep[]): Generator<{ firstStep: number; json: string }> {
  const memory = new MemoryState();
  let block: { firstStep: number; snapshot: string; steps: string[]; chars: number } | null = null;
  for (const step of steps) {
    block ??= { firstStep: step.step, snapshot: JSON.stringify(memory.list()), steps: [], chars: 0 };
    const text = JSON.stringify(step);
    block.steps.push(text);
    block.chars += text.length;
    memory.apply(step.delta);
    if (block.chars < Math.max(BLOCK_SIZE, block.snapshot.length) && step !== steps.at(-1)) continue;
    yield { firstStep: block.firstStep, json: `{"memory":${block.snapshot},"steps":[${block.steps}]}` };
    block = null;
  }
}
