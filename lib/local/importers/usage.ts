import { z } from "zod";
import type { Usage } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { Amount, incidental } from "./foreign";

export const TokenUsage = incidental(z.object({ prompt_tokens: Amount, completion_tokens: Amount }));

/** The sum of what the replies recorded. Unknown if none did. */
export function sumOf(amounts: readonly (number | undefined)[]): number | undefined {
  const known = amounts.filter((amount) => amount !== undefined);
  return known.length ? total(known) : undefined;
}

export function summedTokens(replies: readonly z.infer<typeof TokenUsage>[]): Usage {
  return {
    inputTokens: sumOf(replies.map((usage) => usage?.prompt_tokens)),
    outputTokens: sumOf(replies.map((usage) => usage?.completion_tokens)),
  };
}
