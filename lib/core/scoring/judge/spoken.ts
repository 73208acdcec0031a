/**
 * Where a chat template opens the think block itself, the reply holds only the closing tag. That counts before a line
 * break or an object, neither of which a quoted answer can bring with it: answers are sent as JSON strings.
 */
const OPENED_THOUGHT = /^\s*<(think|thinking|thought)>/;
const BARE_CLOSING = /<\/think>(?=[ \t\r]*\n|\s*\{")/g;

function afterThinking(reply: string): string[] {
  const tag = reply.match(OPENED_THOUGHT)?.[1];
  const closings = reply.matchAll(tag ? new RegExp(`</${tag}>`, "g") : BARE_CLOSING);
  const ends = Array.from(closings, ({ 0: closing, index }) => index + closing.length);
  // The thinking may quote the tag, and so may the answer that follows it.
  return [...new Set([ends[0], ends.at(-1)])].flatMap((end) => (end === undefined ? [] : reply.slice(end)));
}

/**
 * Reads what a model said once its thinking and any code fence are taken away. `read` must accept that text whole:
 * nothing is searched for, so that words quoted from an upload cannot pass for the model's own.
 */
export function readSpoken<Value>(reply: string, read: (spoken: string) => Value | null): Value | null {
  for (const candidate of [reply, ...afterThinking(reply)]) {
    const spoken = candidate.trim();
    const value = read(spoken.match(/^```(?:json)?([\s\S]*)```$/i)?.[1]?.trim() ?? spoken);
    if (value !== null) return value;
  }
  return null;
}
