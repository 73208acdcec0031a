import { type Message, messageText } from "@/lib/core/bundle";
import { AS_PLAIN_TEXT, hasEndlessWord } from "../countable";
import type { Condensation } from "./memory-log";
import { type InView, messagesOf, numbered, paired, summaryOf } from "./view";

/** A message is in the views of many calls, and is counted once. */
const counts = new WeakMap<Message, number>();

/** The tokens of these messages as the harness counts them. Undefined if one would take too long to count. */
export async function tokensIn(messages: readonly Message[]): Promise<number | undefined> {
  let sum = 0;
  for (const message of messages) {
    const count = counts.get(message) ?? (await tokensOfText(messageText(message)));
    if (count === undefined) return undefined;
    counts.set(message, count);
    sum += count;
  }
  return sum;
}

/** `tokensIn` for the messages from `from` up to `to`, which takes the same time however many those are. */
export type TokensBetween = (from: number, to: number) => number | undefined;

export async function runningTokens(messages: readonly Message[]): Promise<TokensBetween> {
  let sum = { tokens: 0, uncounted: 0 };
  const sums = [sum];
  for (const message of messages) {
    const tokens = await tokensIn([message]);
    sum = { tokens: sum.tokens + (tokens ?? 0), uncounted: sum.uncounted + Number(tokens === undefined) };
    sums.push(sum);
  }
  return (from, to) => {
    const [before = sum, after = sum] = [sums[from], sums[to]];
    return after.uncounted > before.uncounted ? undefined : after.tokens - before.tokens;
  };
}

async function tokensOfText(text: string): Promise<number | undefined> {
  if (hasEndlessWord(text)) return undefined;
  // The harness counts in gpt-4's vocabulary, which is too large to load for a run that does not need it.
  const { countTokens } = await import("gpt-tokenizer/encoding/cl100k_base");
  return countTokens(text, AS_PLAIN_TEXT);
}

/** A summary stands for the messages from `offset` up to `end`. Its text may be unknown. */
export type Cut = Pick<Condensation, "offset" | "end"> & { summary?: string };

export const viewAfter = (history: readonly Message[], { offset, end, summary = "" }: Cut): InView[] => [
  ...numbered(history.slice(0, offset)),
  summaryOf(summary),
  ...numbered(history.slice(end), end),
];

/** How many messages are sent, once unpaired calls and results are out. */
export const pairedSize = (history: readonly Message[], cut: Cut): number => paired(viewAfter(history, cut)).length;

/** A view's tokens are logged before its unpaired tool calls are dropped, and the harness's own ratio counts them after. */
export async function unsentTokens(history: readonly Message[], cut: Cut): Promise<number | undefined> {
  const view = viewAfter(history, cut);
  const [logged, sent] = [new Set(messagesOf(view)), new Set(messagesOf(paired(view)))];
  const dropped = await tokensIn([...logged].filter((message) => !sent.has(message)));
  const added = await tokensIn([...sent].filter((message) => !logged.has(message)));
  return dropped === undefined || added === undefined ? undefined : dropped - added;
}

/** A logged count, less the tokens that were never sent. */
export const lessUnsent = (logged: number | undefined, unsent = 0): number | undefined =>
  logged && Math.max(0, logged - unsent);
