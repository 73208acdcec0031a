import {
  type BundleRecord,
  type Change,
  type Message,
  messageText,
  type Place,
  type Step,
  textOf,
} from "@/lib/core/bundle";
import { withoutUnpaired } from "./unpaired-calls";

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

export type Entry = { id: string; text: string };

/** A message, with its index in the transcript. */
export type Numbered = { message: Message; index: number };

export function entryOf({ message, index }: Numbered): Entry {
  const calls = (message.tool_calls ?? []).map(({ function: call }) => `${call.name}(${textOf(call.arguments)})`);
  const text = [messageText(message), ...calls].filter(Boolean).join("\n");
  return { id: `message-${index}`, text: `${message.role}: ${text}` };
}

/** What a model is sent of a history: what no condensation has covered or left unpaired, and the latest summary. */
class View {
  /** By position in the whole history. */
  private readonly held = new Map<number, Numbered & { entry: Entry }>();
  private length = 0;
  private summarised = false;

  /** `arrived` ends with the reply, which was not yet there when the condensation was made. */
  advance(arrived: Numbered[], condensation?: Condensation): Pick<Step, "memory" | "changes"> {
    const before = condensation && new Map(this.entries().map(({ id, text }) => [id, text]));
    const added = arrived.map((numbered) => ({ ...numbered, entry: entryOf(numbered) }));
    for (const one of added) this.held.set(this.length++, one);
    if (!condensation || !before) return { changes: added.map(({ entry }) => ({ op: "add", ...entry })) };

    this.condense(condensation);
    const summary = { id: SUMMARY, text: SUMMARY_PREFIX + condensation.summary };
    if (!this.summarised) {
      // A change can only append, so the first summary takes one whole snapshot to stand in its place.
      this.summarised = true;
      return { memory: this.entries().toSpliced(condensation.offset, 0, summary) };
    }
    const kept = new Set(this.entries().map(({ id }) => id));
    const deleted = [...before.keys()].flatMap((id): Change[] => (kept.has(id) ? [] : [{ op: "delete", id }]));
    const written = this.entries()
      .filter(({ id, text }) => before.get(id) !== text)
      .map((entry): Change => ({ op: before.has(entry.id) ? "update" : "add", ...entry }));
    return { changes: [...deleted, ...written, { op: "update", ...summary }] };
  }

  private entries(): Entry[] {
    return [...this.held.values()].map(({ entry }) => entry);
  }

  private condense({ start, end, offset }: Condensation): void {
    const reply = this.length - 1;
    for (const position of this.held.keys())
      if (position >= start && position < Math.min(end, reply)) this.held.delete(position);
    const prompt = [...this.held].filter(([position]) => position < reply);
    const messages = prompt.map(([, { message }]) => message);
    const { head, dropped } = withoutUnpaired(messages.slice(0, offset), messages.slice(offset));
    for (const [at, [position, one]] of prompt.slice(0, head.length + dropped.length).entries()) {
      const message = head[at];
      if (message) one.entry = entryOf({ message, index: one.index });
      else this.held.delete(position);
    }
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
    const arrived = own.flatMap((message, at) => (inHistory?.(start + at) ? { message, index: start + at } : []));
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
