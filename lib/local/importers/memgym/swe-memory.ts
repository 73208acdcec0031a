import { z } from "zod";
import { type Message, messageText } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { AS_PLAIN_TEXT, hasEndlessWord } from "../countable";
import { Amount, incidental, maybe } from "../foreign";
import type { Call, Condensation, Transcript } from "../transcript";
import { withoutUnpaired } from "../unpaired-calls";
import { CallLog, CondensationRecord, tokensOf } from "./memory-log";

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

/** A view's tokens are logged before its unpaired tool calls are dropped, and the harness's own ratio counts them after. */
async function unsentTokens(history: readonly Message[], { offset, end }: Condensation): Promise<number> {
  const head = history.slice(0, offset);
  const sent = withoutUnpaired(head, history.slice(end));
  const changed = (message: Message, at: number): boolean => message.content !== head[at]?.content;
  const [dropped, added] = [sent.dropped.map(messageText), sent.head.filter(changed).map(messageText)];
  if (dropped.length + added.length === 0 || dropped.some(hasEndlessWord)) return 0;
  // The harness counts in gpt-4's vocabulary, which is too large to load for a run that does not need it.
  const { countTokens } = await import("gpt-tokenizer/encoding/cl100k_base");
  const count = (texts: string[]): number => total(texts.map((text) => countTokens(text, AS_PLAIN_TEXT)));
  return count(dropped) - count(added);
}

export async function sweMemory(
  messages: readonly Message[],
  training: Training | undefined,
  isBaseline: boolean,
): Promise<Pick<Transcript, "calls" | "inHistory">> {
  const logs = training?.steps.flatMap(({ memory }) => memory ?? []) ?? [];
  const records = training?.condensation_history ?? [];
  const summaries = logs.filter(({ summary }) => summary !== undefined).length;
  const shortened = logs.some((log) => log.was_compacted || log.is_condensation);
  const rangesKnown = shortened ? records.length > 0 && records.length >= summaries : isBaseline || logs.length > 0;
  const calls = new Map<number, Call>();
  const condensationAt = condensationsOf(records, summaries);
  let [dropped, unsent] = [0, 0];
  for (const log of logs) {
    const { summary, original_msgs: length = 0, filtered_msgs: kept = length, filtered_tokens: logged } = log;
    const condensation = condensationAt(log);
    if (condensation && rangesKnown) unsent = await unsentTokens(messages.slice(0, length - 1), condensation);
    // A strategy that logs no summary shows a compaction by more messages being gone. Masking drops none, at every step.
    const compacted =
      summaries || records.length
        ? (condensation ?? summary) !== undefined
        : length - kept > dropped || length === kept;
    dropped = length - kept;
    const sent = { ...log, filtered_tokens: logged && Math.max(0, logged - unsent) };
    // Step numbers skip after a malformed reply, but the history's length always points at the reply.
    calls.set(length - 1, {
      condensation,
      memory: rangesKnown ? undefined : summary,
      tokens: tokensOf(sent, compacted && (log.was_compacted ?? summary !== undefined)),
    });
  }
  return { calls, inHistory: rangesKnown ? () => true : undefined };
}
