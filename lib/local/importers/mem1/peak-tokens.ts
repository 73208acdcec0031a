import { AS_PLAIN_TEXT, hasEndlessWord } from "../countable";
import { type Turn, traceOf } from "./turns";

/**
 * MEM1's two peaks, by metric id: for an agent that keeps its previous turn, and for one that keeps them all.
 * Null if the text cannot be counted in good time.
 */
export async function peakTokens(
  turns: readonly Turn[],
  memories: readonly string[],
): Promise<Record<string, number> | null> {
  const trace = traceOf(turns);
  if ([trace, ...memories].some(hasEndlessWord)) return null;
  // gpt-4o-mini's vocabulary takes megabytes, so only this format loads it.
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const longest = (texts: readonly string[]): number =>
    texts.reduce((most, text) => Math.max(most, countTokens(text, AS_PLAIN_TEXT)), 0);
  const contexts = turns.map(({ think, reply }, n) => traceOf(turns.slice(Math.max(0, n - 1), n)) + think + reply);
  const recalled = longest(memories);
  return { "peak-tokens": longest(contexts) + recalled, "peak-tokens-uncompressed": longest([trace]) + recalled };
}
