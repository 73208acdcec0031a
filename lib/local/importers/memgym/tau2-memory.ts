import { z } from "zod";
import { maybe } from "../foreign";
import { agentSees, chatMessage, type Tau2Message } from "../tau2/messages";
import type { Call, Numbered, Transcript, View } from "../transcript";
import { CallLog, type Condensation, CondensationRecord, Count, Flag, tokensOf } from "./memory-log";
import { entriesOf, numbered, paired, summaryOf, wholeView } from "./view";

export const Tau2CallLog = CallLog.extend({
  summary: maybe(z.string()),
  new_compaction: Flag,
  memory_failed: Flag,
  coercion_failed: Flag,
  filtered_msgs: Count,
});

export const Training = z.object({
  condensation_history: maybe(z.object({ agent: maybe(z.array(CondensationRecord)) })),
  steps: z.array(z.object({ side: z.string(), msg_index: maybe(z.int()), memory: maybe(Tau2CallLog) })),
});
export type Training = z.infer<typeof Training>;

/**
 * Whether a stretch of messages starts with a reply, and has every call with its result, so that it is sent as it is.
 */
function isSelfContained(messages: readonly Numbered[]): boolean {
  const sent = paired(messages);
  return messages[0]?.message.role === "assistant" && messages.every((message, at) => message === sent[at]);
}

/** The agent's side of the transcript, to whose positions the condensations refer. */
class History {
  /** Only ever added to or replaced, so a view can refer to its first messages without copying them. */
  private kept: (Numbered & { position: number })[] = [];
  private length = 0;
  private latest?: Condensation;
  /** Goes up whenever the view changes in any other way than by the messages that arrive. */
  private cuts = 0;
  private readonly callIds = new Set<string>();

  constructor(private readonly all: readonly Numbered[]) {}

  /** Takes in the messages before `reply`, and forgets what the condensation made for that call covers. */
  advance(reply: number, condensation?: Condensation): void {
    const before = this.kept.length;
    for (let next = this.all[this.length]; next && next.index < reply; next = this.all[this.length])
      this.kept.push({ ...next, position: this.length++ });
    const arrived = this.kept.slice(before);
    // Some providers use an id again. Its new result then brings back an earlier call that was left out for having
    // none.
    const ids = arrived.flatMap(({ message }) => message.tool_calls?.flatMap(({ id }) => id ?? []) ?? []);
    if (condensation || !isSelfContained(arrived) || ids.some((id) => this.callIds.has(id))) this.cuts++;
    for (const id of ids) this.callIds.add(id);
    if (!condensation) return;
    this.kept = this.kept.filter(({ position }) => position < condensation.start || position >= condensation.end);
    this.latest = condensation;
  }

  whole(): View {
    return wholeView(this.all, this.length);
  }

  /** `size` is the view's logged length, in which the newest results of parallel calls count as one message. */
  view(size = Infinity): View {
    if (!this.latest) return this.whole();
    const { kept } = this;
    const { length } = kept;
    const { offset, summary } = this.latest;
    const newestResults = length - 1 - kept.findLastIndex(({ message }) => message.role !== "tool");
    // A message that quotes the summary's mark can be left out of one view without being forgotten.
    const leftOut = Math.max(0, length + 1 - Math.max(0, newestResults - 1) - size);
    const [head, tail] = [Math.min(offset, length), Math.min(offset + leftOut, length)];
    return {
      cut: `${this.cuts} ${head} ${tail}`,
      entries: () => entriesOf(paired([...kept.slice(0, head), summaryOf(summary), ...kept.slice(tail, length)])),
    };
  }
}

/** `compactions` is the harness's own count. Memory is rebuilt only if each has its record. */
export function tau2Transcript(
  transcript: readonly Tau2Message[],
  { steps = [], condensation_history }: Partial<Training>,
  compactions = 0,
): Omit<Transcript, "episode"> {
  const messages = transcript.map(chatMessage);
  const seen = transcript.map(agentSees);
  const records = condensation_history?.agent ?? [];
  const summaries = steps.filter(({ side, memory }) => side === "agent" && memory?.new_compaction).length;
  const rangesKnown = records.length >= Math.max(summaries, compactions);
  const history = new History(numbered(messages).filter(({ index }) => seen[index]));
  const calls = new Map<number, Call>();
  let made = 0;
  let userSummary: string | undefined;
  for (const { side, msg_index: index, memory } of steps.toSorted(
    (a, b) => (a.msg_index ?? Infinity) - (b.msg_index ?? Infinity),
  )) {
    if (side === "user") userSummary = memory?.summary ?? userSummary;
    if (side !== "agent" || !memory || index === undefined) continue;
    const sawFullHistory = memory.memory_failed || memory.coercion_failed || undefined;
    // A strategy that logs no summaries, such as structured_summary, makes one for every call that it shortens.
    const compacted = summaries > 0 ? memory.new_compaction : memory.was_compacted;
    history.advance(index, memory.new_compaction ? records[made++] : undefined);
    const sent =
      made === 0 || !rangesKnown ? undefined : sawFullHistory ? history.whole() : history.view(memory.filtered_msgs);
    calls.set(index, {
      sent,
      memory: rangesKnown ? undefined : memory.summary,
      tokens: sawFullHistory ? undefined : tokensOf(memory, compacted ?? false),
      metadata: sawFullHistory || userSummary ? { sawFullHistory, userSummary } : undefined,
    });
    userSummary = undefined;
  }
  return { messages, calls, inHistory: rangesKnown ? (index) => seen[index] ?? false : undefined };
}
