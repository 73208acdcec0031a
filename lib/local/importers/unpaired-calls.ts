import type { Message } from "@/lib/core/bundle";

/** What MemGym sends in place of a message that held nothing but tool calls. */
const EMPTIED = "(continued)";

/**
 * A summary between `head` and `tail` can part tool calls from their results, which providers refuse. So the harness
 * drops the results that lead the tail, and takes out of the head each call whose result is gone.
 */
export function withoutUnpaired(
  head: readonly Message[],
  tail: readonly Message[],
): { head: Message[]; dropped: Message[] } {
  const first = tail.findIndex(({ role }) => role !== "tool");
  const dropped = tail.slice(0, first < 0 ? tail.length : first);
  const answered = new Set([...head, ...tail.slice(dropped.length)].flatMap(({ tool_call_id }) => tool_call_id ?? []));
  const paired = (message: Message): Message => {
    if (!message.tool_calls?.length) return message;
    const calls = message.tool_calls.filter(({ id }) => id === undefined || answered.has(id));
    return { ...message, tool_calls: calls, content: calls.length ? message.content : message.content || EMPTIED };
  };
  return { head: head.map(paired), dropped };
}
