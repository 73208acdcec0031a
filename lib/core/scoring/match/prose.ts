import { keepingLast } from "@/lib/core/keeping-last";
import type { Span } from "@/lib/core/language/lists";
import { keysIn } from "@/lib/core/language/word-reader";
import { sentencesIn, textAt, without } from "./clauses";

const ADVERBIAL =
  /^(?:on|in|at|after|before|during|as of|when|based on|according to|from|therefore|however|thus|so)\b/i;
const HAS_SUBJECT = /\b(?:s?he|they|you|I|we|it|this|the user)\b \w+ \w/i;
/** A text of so many sentences that never turns to the question is a memory poured out. */
const MANY_SENTENCES = 7;

/** The keys of a question's words, which several rules ask for in turn. */
export const keysAsked = keepingLast((question): ReadonlySet<string> => new Set(keysIn(question)));

/** How many of the question's words a text takes up. */
export const echoesIn = (text: string, asked: ReadonlySet<string>): number =>
  new Set(keysIn(text).filter((key) => asked.has(key))).size;

/** Whether a sentence with these entries tells of something, and is no bare list: it has a subject, or takes up the question. */
export function isProse(sentence: string, entries: readonly Span[], asked: ReadonlySet<string>): boolean {
  const [first, second = first] = entries;
  if (!first || !second) return false;
  const opening = textAt(
    sentence,
    entries.slice(0, 3).find((entry) => !ADVERBIAL.test(textAt(sentence, entry))) ?? second,
  );
  if (HAS_SUBJECT.test(opening) || (echoesIn(opening, asked) > 0 && opening.split(" ", 4).length === 4)) return true;
  return echoesIn(sentence.slice(0, (entries[2] ?? second).end), asked) >= 3;
}

/** Of a long text that does not open by taking up the question, only the first and last sentences are its answer. */
export function withoutOutpouring(text: string, question: string): string {
  if (text.length < 400) return text;
  const sentences = sentencesIn(text);
  const [first, second, closing] = [sentences[0], sentences[1], sentences.at(-1)];
  if (!first || !second || !closing || sentences.length < MANY_SENTENCES || /\n\s*[-*•]|\n {2}/.test(text)) return text;
  const asked = keysAsked(question);
  const takesUp = echoesIn(textAt(text, first), asked) >= Math.min(4, 0.6 * asked.size);
  return takesUp ? text : without(text, [{ start: second.end, end: closing.start }]);
}
