// `observation_masking` blanks each observation that is neither among the first messages nor among the latest.
import { type Message, messageText, type Tokens } from "@/lib/core/bundle";
import { tokensOf } from "./memory-log";
import { type EpisodeLog, type Rebuilt, unloggedCalls } from "./swe-log";
import { tokensIn } from "./swe-tokens";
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
  const viewOf = (length: number): Message[] => {
    const edge = Math.max(0, length - window);
    return [...masked.slice(0, edge), ...messages.slice(edge, length)];
  };
  for (const { reply, filtered_tokens: logged } of calls)
    if (logged === undefined || logged !== (await tokensIn(viewOf(reply)))) return undefined;

  const tokens = new Map(calls.map((call) => [call.reply, tokensOf(call, call.was_compacted ?? false)]));
  const counted: Tokens[] = [...tokens.values()].flatMap((one) => one ?? []);
  for (const length of unloggedCalls(messages)) {
    const view = viewOf(length);
    if (view.every((message, at) => message === messages[at])) continue;
    const [before, after] = [await tokensIn(messages.slice(0, length)), await tokensIn(view)];
    if (before === undefined || after === undefined) return undefined;
    counted.push({ before, after });
  }
  return { tokens, counted, exact: true, sentTo: ({ reply }) => entriesOf(numbered(viewOf(reply))) };
}
