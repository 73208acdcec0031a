// A view is what MemGym sends a model in place of the whole history.
import { type Message, messageText } from "@/lib/core/bundle";
import { type Entry, entryOf, type Numbered, type View } from "../transcript";

export const SUMMARY_MARK = "[Summary]";

/** What MemGym sends in place of a message that held nothing but tool calls. */
const EMPTIED = "(continued)";

/** A message of the history, or the summary, which has no index. */
export type InView = Numbered | { message: Message; index?: undefined };

export const summaryOf = (summary: string): InView => ({
  message: { role: "user", content: `${SUMMARY_MARK} ${summary}` },
});

/** The harness takes any message that holds the mark for a summary, and never starts or ends a forgotten range on one. */
export const holdsMark = (message: Message | undefined): boolean =>
  message !== undefined && messageText(message).includes(SUMMARY_MARK);

/** `first` is the index of the first of them in the history. */
export const numbered = (messages: readonly Message[], first = 0): Numbered[] =>
  messages.map((message, at) => ({ message, index: first + at }));

/** The view of a call that was sent all of the history so far. */
export const wholeView = (history: readonly Numbered[], length: number): View => ({
  cut: "whole",
  entries: () => entriesOf(history.slice(0, length)),
});

export const messagesOf = (view: readonly InView[]): Message[] => view.map(({ message }) => message);

export const entriesOf = (view: readonly InView[]): Entry[] =>
  view.map((one) => (one.index === undefined ? { id: "summary", text: messageText(one.message) } : entryOf(one)));

/**
 * Forgetting can part tool calls from their results, which providers refuse. So the harness drops each result that
 * does not follow its call, and then each call whose result is gone.
 */
export function paired(view: readonly InView[]): InView[] {
  let caller: Message | undefined;
  const kept = view.filter(({ message }) => {
    const { role, tool_call_id: answers } = message;
    if (role === "tool")
      return caller?.role === "assistant" && (!answers || caller.tool_calls?.some(({ id }) => id === answers));
    caller = message;
    return true;
  });
  const answered = new Set(kept.map(({ message }) => message.tool_call_id));
  return kept.map((one) => {
    const { tool_calls: all = [], content } = one.message;
    const calls = all.filter(({ id }) => id === undefined || answered.has(id));
    if (calls.length === all.length) return one;
    return {
      ...one,
      message: { ...one.message, tool_calls: calls, content: calls.length ? content : content || EMPTIED },
    };
  });
}
