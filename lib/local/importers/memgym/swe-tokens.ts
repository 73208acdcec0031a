import { type Message, messageText } from "@/lib/core/bundle";
import { AS_PLAIN_TEXT, hasEndlessWord } from "../countable";
import type { Condensation } from "../transcript";
import { withoutUnpaired } from "../unpaired-calls";

/** A message is in the views of many calls, and is counted once. */
const counts = new WeakMap<Message, number>();

/** The tokens of these messages as the harness counts them. Undefined if one would take too long to count. */
export async function tokensIn(messages: readonly Message[]): Promise<number | undefined> {
  let sum = 0;
  for (const message of messages) {
    const count = counts.get(message) ?? (await countOf(messageText(message)));
    if (count === undefined) return undefined;
    counts.set(message, count);
    sum += count;
  }
  return sum;
}

async function countOf(text: string): Promise<number | undefined> {
  if (hasEndlessWord(text)) return undefined;
  // The harness counts in gpt-4's vocabulary, which is too large to load for a run that does not need it.
  const { countTokens } = await import("gpt-tokenizer/encoding/cl100k_base");
  return countTokens(text, AS_PLAIN_TEXT);
}

/** A summary stands for the messages from `offset` up to `end`. */
export type Cut = Pick<Condensation, "offset" | "end">;

/** The messages on either side of a summary, once unpaired calls and results are out. */
export function pairedAround(history: readonly Message[], { offset, end }: Cut): { head: Message[]; tail: Message[] } {
  const { head, dropped } = withoutUnpaired(history.slice(0, offset), history.slice(end));
  return { head, tail: history.slice(end + dropped.length) };
}

/** How many messages that leaves, with the summary. */
export function pairedSize(history: readonly Message[], cut: Cut): number {
  const { head, tail } = pairedAround(history, cut);
  return head.length + 1 + tail.length;
}

/** A view's tokens are logged before its unpaired tool calls are dropped, and the harness's own ratio counts them after. */
export async function unsentTokens(history: readonly Message[], { offset, end }: Cut): Promise<number | undefined> {
  const head = history.slice(0, offset);
  const sent = withoutUnpaired(head, history.slice(end));
  const dropped = await tokensIn(sent.dropped);
  const added = await tokensIn(sent.head.filter((message, at) => message.content !== head[at]?.content));
  return dropped === undefined || added === undefined ? undefined : dropped - added;
}

/** A logged count, less the tokens that were never sent. */
export const lessUnsent = (logged: number | undefined, unsent = 0): number | undefined =>
  logged && Math.max(0, logged - unsent);
