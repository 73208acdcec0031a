import { z } from "zod";
import type { Probe } from "@/lib/bundle";
import { mean, total } from "@/lib/stats";

/** A step's belief entropy in nats: a lower bound, and an upper one where the vocabulary's size is known. */
export type Entropy = { value: number; upper: number | null; coverage: number | null; recomputed: boolean };

const ChatLogprobs = z.object({
  content: z.array(z.object({ top_logprobs: z.array(z.object({ logprob: z.number() })).min(1) })).min(1),
});

const surprise = (p: number): number => (p > 0 ? -p * Math.log(p) : 0);

export function beliefEntropy(probe: Probe, vocabulary: number | undefined): Entropy | null {
  const positions = ChatLogprobs.safeParse(probe.logprobs).data?.content;
  if (!positions)
    return probe.entropy === undefined
      ? null
      : { value: probe.entropy, upper: null, coverage: null, recomputed: false };
  const bounds = positions.map(({ top_logprobs: listed }) => {
    const probabilities = listed.map(({ logprob }) => Math.exp(logprob));
    const unseen = Math.max(0, 1 - total(probabilities));
    const lower = total(probabilities.map(surprise)) + surprise(unseen);
    return { lower, upper: lower + unseen * Math.log(Math.max(1, (vocabulary ?? 0) - listed.length)), unseen };
  });
  return {
    value: mean(bounds.map(({ lower }) => lower)) ?? 0,
    upper: vocabulary ? mean(bounds.map(({ upper }) => upper)) : null,
    coverage: mean(bounds.map(({ unseen }) => 1 - unseen)),
    recomputed: true,
  };
}
