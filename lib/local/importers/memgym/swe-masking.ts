// `observation_masking` blanks each observation that is neither among the first messages nor among the latest.

import { type Message, messageText, type Tokens } from "@/lib/core/bundle";
import type { View } from "../transcript";
import { tokensOf } from "./memory-log";
import { type EpisodeLog, type LoggedCall, type Rebuilt, unloggedCalls } from "./swe-log";
import { runningTokens } from "./swe-tokens";
import { entriesOf, numbered } from "./view";

const MASK = "<MASKED>";

const FAILURE_WORDS = ["fail", "error:", "exception:", "assertionerror", "traceback (most recent call last)"];

/** Whether `second` comes at least `gap` characters after `first`. */
const follows = (line: string, first: string, second: string, gap: number): boolean =>
  line.includes(first) && line.includes(second, line.indexOf(first) + first.length + gap);

/** By default, an observation that looks like a failure is spared. */
function looksFailed(message: Message): boolean {
  const text = messageText(message).toLowerCase();
  return (
    FAILURE_WORDS.some((word) => text.includes(word)) ||
    /raise \w+error/.test(text) ||
    text.split("\n").some((line) => follows(line, "pytest", "error", 0) || follows(line, "assert ", " ==", 1))
  );
}

/** Undefined unless the rebuilt views have the logged tokens at every call. That also tells whether failures were spared. */
export async function maskedMemory(log: EpisodeLog): Promise<Rebuilt | undefined> {
  return (await maskedSparing(log, looksFailed)) ?? maskedSparing(log, () => false);
}

async function maskedSparing(log: EpisodeLog, isSpared: (message: Message) => boolean): Promise<Rebuilt | undefined> {
  const { messages, calls, keep_first: keepFirst, attention_window: window } = log;
  if (keepFirst === undefined || window === undefined) return undefined;
  const masked = messages.map((message, at) =>
    at >= keepFirst && ["user", "tool"].includes(message.role) && !isSpared(message)
      ? { ...message, content: MASK }
      : message,
  );
  /** Of a history of this length, the messages before this index are masked. */
  const edgeOf = (length: number): number => Math.max(0, length - window);
  const [ofMasked, ofWhole] = [await runningTokens(masked), await runningTokens(messages)];
  const tokensSent = (length: number): number | undefined => {
    const [older, latest] = [ofMasked(0, edgeOf(length)), ofWhole(edgeOf(length), length)];
    return older === undefined || latest === undefined ? undefined : older + latest;
  };
  if (calls.some(({ reply, filtered_tokens: logged }) => logged === undefined || logged !== tokensSent(reply)))
    return undefined;

  const tokens = new Map(calls.map((call) => [call.reply, tokensOf(call, call.was_compacted ?? false)]));
  const counted: Tokens[] = [...tokens.values()].flatMap((one) => one ?? []);
  const firstMasked = masked.findIndex((message, at) => message !== messages[at]);
  for (const length of unloggedCalls(messages)) {
    if (firstMasked < 0 || firstMasked >= edgeOf(length)) continue;
    const [before, after] = [ofWhole(0, length), tokensSent(length)];
    if (before === undefined || after === undefined) return undefined;
    counted.push({ before, after });
  }

  const replies = [...tokens.keys()].sort((a, b) => a - b);
  const replyBefore = new Map(replies.map((reply, at) => [reply, replies[at - 1] ?? 0]));
  const sentTo = ({ reply }: LoggedCall): View => {
    const [lastEdge, edge] = [edgeOf(replyBefore.get(reply) ?? 0), edgeOf(reply)];
    return {
      cut: "masked",
      rewritten: entriesOf(numbered(masked.slice(lastEdge, edge), lastEdge)),
      entries: () => entriesOf(numbered([...masked.slice(0, edge), ...messages.slice(edge, reply)])),
    };
  };
  return { tokens, counted, exact: true, sentTo };
}
