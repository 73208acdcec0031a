import { z } from "zod";
import type { Message } from "@/lib/core/bundle";
import { Amount, incidental, maybe } from "../foreign";
import type { Call, Condensation, Transcript } from "../transcript";
import { CallLog, CondensationRecord, tokensOf } from "./memory-log";
import { type BudgetedCall, budgetedMemory } from "./swe-budget";
import { unsentTokens } from "./swe-tokens";

const Log = CallLog.extend({ original_msgs: Amount, filtered_msgs: Amount, is_condensation: incidental(z.boolean()) });
type Log = z.infer<typeof Log>;

export const Training = z.object({
  steps: z.array(z.object({ memory: maybe(Log) })),
  condensation_history: incidental(z.array(CondensationRecord)),
});
type Training = z.infer<typeof Training>;

/**
 * Pairs each call, in order, with the condensations that took effect since the one before. Records carry no step, and
 * one that was forced, or was followed by a malformed reply, logs no summary. So the view's size tells which are in force.
 */
function condensationsOf(records: Condensation[], summaries: number): (log: Log) => Condensation | undefined {
  let [made, summariesToCome] = [0, summaries];
  return ({ summary, was_compacted, original_msgs: length = 0, filtered_msgs: kept = length }) => {
    const first = records[made];
    const before = made;
    if (summary !== undefined) [made, summariesToCome] = [made + 1, summariesToCome - 1];
    // The length counts the reply, and a summary takes the room of one message.
    const shorterBy = length - 1 - kept;
    const shows = (record: Condensation | undefined): boolean =>
      record !== undefined && record.end < length && record.end - record.offset - 1 <= shorterBy;
    if (was_compacted || shorterBy > 0) while (made < records.length - summariesToCome && shows(records[made])) made++;
    const last = made > before ? records[made - 1] : undefined;
    return first && last && { ...last, start: Math.min(first.start, last.start) };
  };
}

/** The class of an episode's strategy, and how many of the first messages it keeps. */
export type Strategy = { name?: string; keepFirst?: number };

/** What `naive` keeps of the latest messages. No option changes it. */
const NAIVE_WINDOW = 5;

/**
 * How many of the latest messages follow the summary, for strategies that keep a fixed number and log no ranges.
 * Views are logged without their unpaired results, so the longest view shows the number.
 */
function windowOf({ name, keepFirst }: Strategy, logs: readonly Log[]): number | undefined {
  if (keepFirst === undefined) return undefined;
  if (name === "NaiveSummarizationMemory") return NAIVE_WINDOW;
  if (name !== "StructuredSummaryMemory" && name !== "SlidingWindowSummaryMemory") return undefined;
  const sizes = logs.map(({ was_compacted, filtered_msgs = 0 }) => (was_compacted ? filtered_msgs : 0));
  return sizes.reduce((most, size) => Math.max(most, size - keepFirst - 1), 0);
}

const budgetedCall = ({ original_msgs = 0, filtered_msgs, filtered_tokens: tokens, summary }: Log): BudgetedCall => ({
  reply: original_msgs - 1,
  kept: filtered_msgs ?? original_msgs - 1,
  tokens,
  summary,
});

export async function sweMemory(
  messages: readonly Message[],
  training: Training | undefined,
  strategy: Strategy,
  isBaseline: boolean,
): Promise<Pick<Transcript, "calls" | "inHistory">> {
  const logs = training?.steps.flatMap(({ memory }) => memory ?? []) ?? [];
  const records = training?.condensation_history ?? [];
  const summaries = logs.filter(({ summary }) => summary !== undefined).length;
  const { name, keepFirst } = strategy;
  const isBudgeted = name === "AdaptiveTokenBudgetMemory";
  const budgeted =
    isBudgeted && keepFirst !== undefined
      ? await budgetedMemory(messages, keepFirst, logs.map(budgetedCall))
      : undefined;
  const window = windowOf(strategy, logs);
  const shortened = isBudgeted || logs.some((log) => log.was_compacted || log.is_condensation);
  const rangesKnown = shortened ? records.length > 0 && records.length >= summaries : isBaseline || logs.length > 0;
  const calls = new Map<number, Call>();
  const condensationAt = condensationsOf(records, summaries);
  let [dropped, unsent] = [0, 0];
  for (const [at, log] of logs.entries()) {
    const { summary, original_msgs: length = 0, filtered_msgs: kept = length, filtered_tokens: logged } = log;
    const condensation = condensationAt(log);
    const reply = length - 1;
    if (condensation && rangesKnown) unsent = await unsentTokens(messages.slice(0, reply), condensation);
    else if (window && keepFirst !== undefined && log.was_compacted)
      unsent = await unsentTokens(messages.slice(0, reply), {
        offset: keepFirst,
        end: Math.max(keepFirst, reply - window),
      });
    // A strategy that logs no summary shows a compaction by more messages being gone. Masking drops none, at every step.
    const compacted =
      summaries || records.length
        ? (condensation ?? summary) !== undefined
        : length - kept > dropped || length === kept;
    dropped = length - kept;
    const sent = { ...log, filtered_tokens: logged && Math.max(0, logged - unsent) };
    // Step numbers skip after a malformed reply, but the history's length always points at the reply.
    calls.set(reply, {
      condensation,
      memory: budgeted?.[at] ?? (rangesKnown ? undefined : summary),
      tokens: tokensOf(sent, compacted && (log.was_compacted ?? summary !== undefined)),
    });
  }
  return { calls, inHistory: rangesKnown ? () => true : undefined };
}
