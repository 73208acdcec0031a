import { type Message, messageText, textOf } from "@/lib/core/bundle";
import type { Edit, Lifeline, Mark } from "@/lib/core/diagnosis";
import type { ReplayedStep } from "@/lib/core/trace";
import { patternOf } from "./marker";

export type Mention = { step: number | null; text: string; marks: Mark[] };
export type Followed = { lifeline: Lifeline; edits: Edit[]; mentions: Mention[] };

const CONTEXT_CHARS = 160;

/** The first match with the text around it, up to the ends of its line. */
function around(text: string, pattern: RegExp): Omit<Mention, "step"> | null {
  const match = pattern.exec(text);
  if (!match) return null;
  const end = match.index + match[0].length;
  const before = text.slice(Math.max(0, match.index - CONTEXT_CHARS), match.index).replace(/^.*\n/s, "");
  const after = text.slice(end, end + CONTEXT_CHARS).replace(/\n.*/s, "");
  return { text: before + match[0] + after, marks: [[before.length, before.length + match[0].length]] };
}

const textsOf = (message: Message): string[] => [
  messageText(message),
  ...(message.tool_calls ?? []).map(({ function: call }) => `${call.name} ${textOf(call.arguments)}`),
];

function mentionsOf(steps: readonly ReplayedStep[], pattern: RegExp): Mention[] {
  return steps.flatMap(({ step, messages = [] }) => {
    const said = messages.flatMap(textsOf).find((text) => pattern.test(text));
    const found = said && around(said, pattern);
    return found ? { step, ...found } : [];
  });
}

function memoryOf(steps: readonly ReplayedStep[], pattern: RegExp): { edits: Edit[]; held: Lifeline["held"] } {
  const holders = new Map<string, string>();
  const edits: Edit[] = [];
  const held: Lifeline["held"] = [];
  for (const { step, delta } of steps) {
    for (const { op, id, text } of delta.changes) {
      if (op !== "delete" && text === undefined) continue;
      const before = holders.get(id) ?? null;
      const after = op === "delete" ? null : (around(text ?? "", pattern)?.text ?? null);
      if (before !== after) edits.push({ step, entry: id, op, before, after });
      if (after === null) holders.delete(id);
      else holders.set(id, after);
    }
    const open = held.at(-1)?.to === null ? held.at(-1) : undefined;
    if (holders.size && !open) held.push({ from: step, to: null });
    else if (!holders.size && open) open.to = step;
  }
  return { edits, held };
}

function joinedWith(found: Followed, steps: readonly ReplayedStep[], pattern: RegExp): Followed {
  const known = new Set(found.mentions.map(({ step }) => step));
  const mentions = [...found.mentions, ...mentionsOf(steps, pattern).filter(({ step }) => !known.has(step))];
  mentions.sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
  const { edits, held } = found.edits.length ? { ...found.lifeline, edits: found.edits } : memoryOf(steps, pattern);
  const lifeline = { ...found.lifeline, told: mentions[0]?.step ?? null, held, lost: held.at(-1)?.to ?? null };
  return { lifeline, edits, mentions };
}

/**
 * Matching by word forms passes over tool calls, common words ("Will", "US") and parts of words. This adds the places
 * that hold the phrase as it was typed and, if there are still none, those that hold it inside a longer word.
 */
export function withLiteralMatches(found: Followed, steps: readonly ReplayedStep[], phrase: string): Followed {
  const part = patternOf(phrase);
  const caseMatters = phrase !== phrase.toLowerCase();
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${part.source}(?![\\p{L}\\p{N}])`, caseMatters ? "u" : "iu");
  const joined = joinedWith(found, steps, whole);
  return joined.mentions.length || joined.edits.length ? joined : joinedWith(found, steps, part);
}
