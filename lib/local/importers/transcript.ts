import {
  type BundleRecord,
  type Change,
  type Message,
  messageText,
  type Place,
  type Step,
  textOf,
} from "@/lib/core/bundle";

/** The history from `start` up to `end` gives way to a summary, which stands at `offset` of what remains. */
export type Condensation = { start: number; end: number; summary: string; offset: number };

/** What is known of the model call that produced a message. */
export type Call = Pick<Step, "tokens" | "metadata" | "memory"> & { condensation?: Condensation };

export type Transcript = {
  episode: string;
  trial?: number;
  messages: readonly Message[];
  /** By the index of the message that each produced. */
  calls?: ReadonlyMap<number, Call>;
  /** Which messages are in the agent's history, to which condensations refer. Memory is rebuilt only if this is given. */
  inHistory?: (index: number) => boolean;
};

export const SUMMARY = "summary";
export const SUMMARY_PREFIX = "[Summary] ";

type Entry = { id: string; text: string };

function entryOf(message: Message, index: number): Entry {
  const calls = (message.tool_calls ?? []).map(({ function: call }) => `${call.name}(${textOf(call.arguments)})`);
  const text = [messageText(message), ...calls].filter(Boolean).join("\n");
  return { id: `message-${index}`, text: `${message.role}: ${text}` };
}

/** A memory manager's view of a history: what no condensation has covered, and the latest summary. */
class View {
  /** By position in the whole history. */
  private readonly held = new Map<number, Entry>();
  private length = 0;
  private summarised = false;

  /** `arrived` ends with the reply, which was not yet there when the condensation was made. */
  advance(arrived: Entry[], condensation?: Condensation): Pick<Step, "memory" | "changes"> {
    const firstNew = this.length;
    for (const entry of arrived) this.held.set(this.length++, entry);
    if (!condensation) return { changes: arrived.map((entry) => ({ op: "add", ...entry })) };

    const changes: Change[] = [];
    for (const [position, entry] of this.held) {
      if (position >= condensation.start && position < Math.min(condensation.end, this.length - 1)) {
        this.held.delete(position);
        if (position < firstNew) changes.push({ op: "delete", id: entry.id });
      } else if (position >= firstNew) changes.push({ op: "add", ...entry });
    }
    const summary = { id: SUMMARY, text: SUMMARY_PREFIX + condensation.summary };
    if (this.summarised) return { changes: [...changes, { op: "update", ...summary }] };
    // A change can only append, so the first summary takes one whole snapshot to stand in its place.
    this.summarised = true;
    return { memory: [...this.held.values()].toSpliced(condensation.offset, 0, summary) };
  }
}

/** One step for each reply of the agent, holding the messages that led to it and the view that it was made from. */
export function* stepsOf({ episode, trial, messages, calls, inHistory }: Transcript): Generator<Step> {
  const view = new View();
  let [step, start] = [0, 0];
  for (const [index, { role }] of messages.entries()) {
    if (role !== "assistant" && index < messages.length - 1 && !calls?.has(index)) continue;
    const own = messages.slice(start, index + 1);
    const { condensation, ...call } = calls?.get(index) ?? {};
    const arrived = own.flatMap((message, at) => (inHistory?.(start + at) ? entryOf(message, start + at) : []));
    yield {
      episode,
      trial,
      step: ++step,
      messages: own,
      ...call,
      ...(inHistory && view.advance(arrived, condensation)),
    };
    start = index + 1;
  }
}

export function* stepRecords(transcript: Transcript, place: Place): Generator<BundleRecord> {
  for (const step of stepsOf(transcript)) yield { kind: "step", step, place };
}
