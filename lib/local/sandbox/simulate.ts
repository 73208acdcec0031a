import type { Job } from "@/lib/local/pipeline/job";
import { JobQueue } from "@/lib/local/pipeline/job-queue";
import { filesOf } from "./files";
import { type Policy, policies, sweep } from "./policies";

/** A policy holds functions, which cannot go to a thread, so it is named by its id. */
type Persona = { seed: number; persona: number; policyIds: string[] };

/** One persona's part of a file. */
export type Share = { name: string; text: string; lineCount: number };

export type Simulating = Job<Persona, Share[]>;

/** About what a persona writes under one policy. More policies do not count, since a few personas never repay a thread. */
const SIZE = { chars: 270_000, isPortable: true };

async function sharesOf({ seed, persona, policyIds }: Persona): Promise<Share[]> {
  const chosen = [...policies, ...sweep].filter(({ id }) => policyIds.includes(id));
  const shares: Share[] = [];
  for await (const file of filesOf(seed, persona, chosen)) {
    const lines = [...file.lines];
    shares.push({ name: file.name, text: lines.join(""), lineCount: lines.length });
  }
  return shares;
}

export const SIMULATING: Simulating = {
  name: "simulatePersonas",
  run: async ({ items }) => ({ outcomes: await Promise.all(items.map(sharesOf)) }),
};

/** No persona depends on another, so threads simulate several at once. Their shares still come in the personas' order. */
export async function* simulate(seed: number, personas: number, chosen: readonly Policy[]): AsyncGenerator<Share> {
  const queue = new JobQueue({ vocabulary: undefined, isLimited: false, encode: false }, null);
  const policyIds = chosen.map(({ id }) => id);
  const ready: Share[] = [];
  for (let persona = 0; persona < personas; persona++) {
    await queue.add(SIMULATING, { seed, persona, policyIds }, SIZE, (shares) => ready.push(...shares));
    yield* ready.splice(0);
  }
  await queue.drain();
  yield* ready;
}
