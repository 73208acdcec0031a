// What is known of any strategy from its counts of messages and tokens alone.
import { tokensOf } from "./memory-log";
import { type EpisodeLog, type LoggedCall, type Rebuilt, unloggedCalls } from "./swe-log";
import { type Cut, lessUnsent, pairedSize, unsentTokens } from "./swe-tokens";

/** What `naive` keeps of the latest messages. No option changes it. */
const NAIVE_WINDOW = 5;
/** The defaults of `--window-size` and `--condensation-ratio`, which are not logged. */
const USUAL_WINDOW = 20;
const USUAL_RATIO = 0.75;

/** Where a call's history was cut if `window` messages follow the summary. Undefined if the call's size says otherwise. */
function cutOf({ messages, keep_first: offset = 0 }: EpisodeLog, call: LoggedCall, window: number): Cut | undefined {
  const cut = { offset, end: Math.max(offset, call.reply - window) };
  return pairedSize(messages.slice(0, call.reply), cut) === call.kept ? cut : undefined;
}

/**
 * How many of the latest messages follow the summary, for strategies that keep a fixed number and log no ranges.
 * Views are logged without their unpaired results, so the longest view shows the number, unless one more fits as well.
 * Then the default is the best guess, if it fits too.
 */
function windowOf(log: EpisodeLog): { size: number; isSure: boolean } | undefined {
  const { strategy, calls, keep_first: keepFirst, max_size: limit } = log;
  if (keepFirst === undefined) return undefined;
  if (strategy === "NaiveSummarizationMemory") return { size: NAIVE_WINDOW, isSure: true };
  if (strategy !== "StructuredSummaryMemory" && strategy !== "SlidingWindowSummaryMemory") return undefined;
  const shortened = calls.filter(({ was_compacted }) => was_compacted);
  const size = shortened.reduce((most, { kept }) => Math.max(most, kept - keepFirst - 1), 0);
  const fits = (window: number): boolean => shortened.every((call) => cutOf(log, call, window));
  if (!fits(size + 1)) return { size, isSure: true };
  const usual = limit === undefined ? USUAL_WINDOW : Math.floor(limit * USUAL_RATIO) - keepFirst - 1;
  return { size: fits(usual) ? usual : size, isSure: false };
}

export async function countsOnly(log: EpisodeLog): Promise<Rebuilt> {
  const { messages, calls } = log;
  const window = windowOf(log);
  const logsSummaries = calls.some(({ summary }) => summary !== undefined);
  const hasResults = messages.some(({ role }) => role === "tool");
  // The history only grows, so a call that was not logged was whole if a later one was.
  const lastWhole = calls.findLast(({ was_compacted }) => !was_compacted)?.reply ?? 0;
  let exact = unloggedCalls(messages).every((length) => length < lastWhole);
  const tokens: Rebuilt["tokens"] = new Map();
  let goneBefore = 0;
  for (const call of calls) {
    const { reply, kept, summary, was_compacted } = call;
    const cut = window && was_compacted ? cutOf(log, call, window.size) : undefined;
    const unsent = cut && (await unsentTokens(messages.slice(0, reply), cut));
    if (was_compacted) exact &&= window ? window.isSure && unsent !== undefined : kept === reply || !hasResults;
    // Where no summaries are logged, a call compacted if more messages are gone than before. Masking drops no message,
    // and compacts at every call.
    const gone = reply - kept;
    const compacted = logsSummaries ? summary !== undefined : gone > goneBefore || gone === 0;
    goneBefore = gone;
    const sent = { ...call, filtered_tokens: lessUnsent(call.filtered_tokens, unsent) };
    tokens.set(reply, tokensOf(sent, compacted && (was_compacted ?? summary !== undefined)));
  }
  return { tokens, counted: [...tokens.values()].flatMap((one) => one ?? []), exact };
}
