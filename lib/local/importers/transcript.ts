import { type BundleRecord, type Message, messageText, type Place, type Step, textOf } from "@/lib/core/bundle";
import { MemoryState } from "@/lib/core/trace";

export type Entry = { id: string; text: string };

/** What a model call was sent in place of the whole history. */
export type View = {
  entries(): Entry[];
  /**
   * A name for how the history was cut. If the last view had the same, this one is that view with the messages that
   * came since. Its entries are then not listed, so that a long view costs no time until it is cut again.
   */
  cut?: string;
  /** Under the same cut, the run of messages whose text may have changed since the last view, as by being masked. */
  rewritten?: Entry[];
};

/** What is known of the model call that produced a message. */
export type Call = Pick<Step, "tokens" | "metadata" | "memory"> & {
  /** What the call was sent. Without it, memory is that of the step before with the messages that came since. */
  sent?: View;
};

export type Transcript = {
  episode: string;
  trial?: number;
  messages: readonly Message[];
  /** By the index of the message that each produced. */
  calls?: ReadonlyMap<number, Call>;
  /** Which messages are in the agent's history. Memory is rebuilt only if this is given. */
  inHistory?: (index: number) => boolean;
};

/** A message, with its index in the transcript. */
export type Numbered = { message: Message; index: number };

/** A message is sent to many calls, and is laid out once. */
const texts = new WeakMap<Message, string>();

function laidOut(message: Message): string {
  const calls = (message.tool_calls ?? []).map(({ function: call }) => `${call.name}(${textOf(call.arguments)})`);
  return `${message.role}: ${[messageText(message), ...calls].filter(Boolean).join("\n")}`;
}

export function entryOf({ message, index }: Numbered): Entry {
  const text = texts.get(message) ?? laidOut(message);
  texts.set(message, text);
  return { id: `message-${index}`, text };
}

/** Adds the messages that arrived. One that was rewritten at once is added once, with its new text. */
function extend(state: MemoryState, arrived: Entry[], rewritten: Entry[] = []): Pick<Step, "changes"> {
  const entries = new Map(rewritten.map((entry) => [entry.id, entry]));
  for (const entry of arrived) if (!entries.has(entry.id)) entries.set(entry.id, entry);
  return state.advance({ changes: Array.from(entries.values(), (entry) => ({ op: "add", ...entry })) });
}

/** `arrived` ends with the reply. Calls are sent much the same, so a step holds only its changes where it can. */
function replace(state: MemoryState, sent: View, arrived: Entry[]): Pick<Step, "memory" | "changes"> {
  const memory = [...sent.entries(), ...arrived.slice(-1)];
  const { changes, order } = state.advance({ memory });
  // A change can only append, so an entry that moves takes a whole snapshot.
  return order ? { memory } : { changes };
}

/** One step for each reply of the agent, holding the messages that led to it and what it was made from. */
export function* stepsOf({ episode, trial, messages, calls, inHistory }: Transcript): Generator<Step> {
  const state = new MemoryState();
  let [step, start] = [0, 0];
  let lastCut: string | undefined;
  for (const [index, { role }] of messages.entries()) {
    if (role !== "assistant" && index < messages.length - 1 && !calls?.has(index)) continue;
    const own = messages.slice(start, index + 1);
    const { sent, ...call } = calls?.get(index) ?? {};
    const arrived = own.flatMap((message, at) =>
      inHistory?.(start + at) ? entryOf({ message, index: start + at }) : [],
    );
    const onlyGrew = sent?.cut !== undefined && sent.cut === lastCut;
    if (sent) lastCut = sent.cut;
    const memory =
      inHistory && (sent && !onlyGrew ? replace(state, sent, arrived) : extend(state, arrived, sent?.rewritten));
    yield { episode, trial, step: ++step, messages: own, ...call, ...memory };
    start = index + 1;
  }
}

export function* stepRecords(transcript: Transcript, place: Place): Generator<BundleRecord> {
  for (const step of stepsOf(transcript)) yield { kind: "step", step, place };
}
