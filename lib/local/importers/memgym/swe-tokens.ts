import { type Message, messageText } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { AS_PLAIN_TEXT, hasEndlessWord } from "../countable";
import type { Condensation } from "../transcript";
import { withoutUnpaired } from "../unpaired-calls";

/** The tokens of these messages as the harness counts them. Undefined if one would take too long to count. */
export async function tokensIn(messages: readonly Message[]): Promise<number | undefined> {
  const texts = messages.map(messageText);
  if (texts.length === 0) return 0;
  if (texts.some(hasEndlessWord)) return undefined;
  // The harness counts in gpt-4's vocabulary, which is too large to load for a run that does not need it.
  const { countTokens } = await import("gpt-tokenizer/encoding/cl100k_base");
  return total(texts.map((text) => countTokens(text, AS_PLAIN_TEXT)));
}

/** A view's tokens are logged before its unpaired tool calls are dropped, and the harness's own ratio counts them after. */
export async function unsentTokens(
  history: readonly Message[],
  { offset, end }: Pick<Condensation, "offset" | "end">,
): Promise<number> {
  const head = history.slice(0, offset);
  const sent = withoutUnpaired(head, history.slice(end));
  const dropped = await tokensIn(sent.dropped);
  const added = await tokensIn(sent.head.filter((message, at) => message.content !== head[at]?.content));
  return dropped === undefined || added === undefined ? 0 : dropped - added;
}
