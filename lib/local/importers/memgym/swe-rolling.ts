// `llm_summarizing` logs the range and the summary of each condensation, but not the call at which it was made.
// After an error of context length the harness forces one and calls again, this time with the unpaired calls and results
// left in. It logs the second view, while its ratio counts the first.
import type { Message, Tokens } from "@/lib/core/bundle";
import type { Entry, View } from "../transcript";
import { type Condensation, tokensOf } from "./memory-log";
import { type EpisodeLog, type LoggedCall, type Rebuilt, unloggedCalls } from "./swe-log";
import { lessUnsent, pairedSize, tokensIn, unsentTokens, viewAfter } from "./swe-tokens";
import { entriesOf, holdsMark, messagesOf, numbered, paired, wholeView } from "./view";

/** `made` is the length of the history at the time. */
type Dated = Condensation & { made: number };

const inForce = (records: readonly Dated[], length: number): Dated | undefined =>
  records.findLast(({ made }) => made <= length);

const wholeSize = (record: Condensation | undefined, length: number): number =>
  record ? record.offset + 1 + length - record.end : length;

function agreesWith(records: readonly Dated[], call: LoggedCall, messages: readonly Message[]): boolean {
  const { reply, kept, summary, was_compacted } = call;
  const record = inForce(records, reply);
  if (!record) return !was_compacted && kept === reply;
  if (summary !== undefined && (record.made !== reply || record.summary !== summary)) return false;
  if (!was_compacted && inForce(records, reply - 1)) return false;
  return kept === wholeSize(record, reply) || kept === pairedSize(messages.slice(0, reply), record);
}

/**
 * The ways to date the records, earliest first. A call that was forced or malformed may log no summary. But every
 * condensation leaves the same number of latest messages, so the date of the first gives those of the rest.
 */
function datings({ messages, calls, records }: EpisodeLog, unlogged: readonly number[]): Dated[][] {
  const summarised = calls.filter(({ summary }) => summary !== undefined);
  if (summarised.length === records.length)
    return [records.map((record, at) => ({ ...record, made: summarised[at]?.reply ?? 0 }))];
  const lengths = new Set([...calls.map(({ reply }) => reply), ...unlogged].sort((a, b) => a - b));
  const firstEnd = records[0]?.end ?? 0;
  return [...lengths]
    .filter((length) => length > firstEnd && records.every(({ end }) => lengths.has(end + length - firstEnd)))
    .map((length) => records.map((record) => ({ ...record, made: record.end + length - firstEnd })))
    .filter((dated) => calls.every((call) => agreesWith(dated, call, messages)));
}

/** Whether the view's size is what starts a condensation. An option that is not logged makes it the tokens. */
function goesBySize({ calls, max_size: limit }: EpisodeLog, records: readonly Dated[]): boolean {
  if (limit === undefined) return true;
  const [first] = records;
  const firstCall = calls.find(({ reply }) => reply === first?.made);
  if (firstCall?.was_compacted && firstCall.reply <= limit) return false;
  return calls.every(({ reply }) => wholeSize(inForce(records, reply), reply) <= limit);
}

/** The dates of the condensations that the view was too short to have started. */
const forcedBySize = ({ max_size: limit = 0 }: EpisodeLog, records: readonly Dated[]): Set<number> =>
  new Set(records.flatMap(({ made }, at) => (wholeSize(records[at - 1], made) <= limit ? made : [])));

/** The limit on tokens is not logged, but it is no lower than any view that had more to forget and was left alone. */
async function forcedByTokens({ messages, calls }: EpisodeLog, records: readonly Dated[]): Promise<Set<number>> {
  const [first] = records;
  const shortest = first ? wholeSize(first, first.made) : 0;
  const limit = calls
    .filter(({ reply }) => wholeSize(inForce(records, reply), reply) > shortest)
    .reduce((most, { filtered_tokens = 0 }) => Math.max(most, filtered_tokens), 0);
  const forced = new Set<number>();
  // Our counts can be set against the logged ones only if the two agree on the history.
  const last = calls.at(-1);
  if (!last || last.original_tokens !== (await tokensIn(messages.slice(0, last.reply)))) return forced;
  for (const [at, { made }] of records.entries()) {
    const before = records[at - 1];
    const history = messages.slice(0, made);
    const view = before ? messagesOf(viewAfter(history, before)) : history;
    if (((await tokensIn(view)) ?? Infinity) <= limit) forced.add(made);
  }
  return forced;
}

/** The tokens of a view that no log holds. */
async function recount(history: readonly Message[], record: Condensation): Promise<Tokens | undefined> {
  const before = await tokensIn(history);
  const after = await tokensIn(messagesOf(paired(viewAfter(history, record))));
  return before === undefined || after === undefined ? undefined : { before, after };
}

/** A message that holds the summary's mark is spared at the edge of a range, and from then on sizes tell no dates. */
const sparesAny = ({ messages, records }: EpisodeLog): boolean =>
  records.some(({ offset, end }) => holdsMark(messages[offset]) || holdsMark(messages[end]));

/** Undefined if the log does not tell when each condensation was made, and what it left. */
export async function rollingMemory(log: EpisodeLog): Promise<Rebuilt | undefined> {
  const { messages, calls } = log;
  const unlogged = unloggedCalls(messages);
  const [records, ...otherDatings] = datings(log, unlogged);
  if (!records || sparesAny(log)) return undefined;
  const bySize = goesBySize(log, records);
  const forcedAt = bySize ? forcedBySize(log, records) : await forcedByTokens(log, records);
  const wasRetried = ({ reply, kept, summary }: LoggedCall, record: Dated): boolean => {
    if (record.made !== reply) return false;
    const size = pairedSize(messages.slice(0, reply), record);
    return size < wholeSize(record, reply) ? kept > size : summary === undefined || forcedAt.has(reply);
  };

  const tokens: Rebuilt["tokens"] = new Map();
  const counted: (Tokens | undefined)[] = [];
  const countFirstTry = async (length: number, forced: boolean): Promise<void> => {
    const record = inForce(records, forced ? length - 1 : length);
    if (record) counted.push(await recount(messages.slice(0, length), record));
  };
  let previous: Dated | undefined;
  for (const call of calls) {
    const record = inForce(records, call.reply);
    if (!record) continue;
    const retried = wasRetried(call, record);
    const unsent = retried ? 0 : await unsentTokens(messages.slice(0, call.reply), record);
    const sent = tokensOf({ ...call, filtered_tokens: lessUnsent(call.filtered_tokens, unsent) }, record !== previous);
    tokens.set(call.reply, sent);
    previous = record;
    // A first try that had just condensed leaves the second nothing to forget, and so no summary to log.
    if (retried) await countFirstTry(call.reply, call.summary !== undefined || !call.was_compacted);
    else counted.push(unsent === undefined ? undefined : sent);
  }
  for (const length of unlogged) await countFirstTry(length, forcedAt.has(length));

  const all = numbered(messages);
  const sentTo = (call: LoggedCall): View => {
    const record = inForce(records, call.reply);
    if (!record) return wholeView(all, call.reply);
    const entries = (): Entry[] => {
      const view = viewAfter(messages.slice(0, call.reply), record);
      return entriesOf(wasRetried(call, record) ? view : paired(view));
    };
    return { entries };
  };
  // Where tokens start a condensation, a forced one near the limit can pass for a usual one, unless it is the first.
  const forcedAreKnown = bySize || records.length === 1;
  const exact = forcedAreKnown && otherDatings.length === 0 && !counted.includes(undefined);
  return { tokens, sentTo, counted: counted.flatMap((one) => one ?? []), exact };
}
