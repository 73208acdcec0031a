import type { Span } from "@/lib/core/language/lists";
import { without } from "./clauses";

/** The last two are how gpt-oss ends its reasoning, with and without its special tokens. */
const THOUGHT_END = /<\/(?:think|thinking|reasoning)>|<\|channel\|>final<\|message\|>|assistantfinal/gi;
/** What a prompt's template leaves before the answer, and a decoder after it. */
const OPENING = /^\s{0,4}(?:Q: .{1,500}\n+)?\*{0,2}(?:A|assistant|(?:short|brief) answer|答案)\*{0,2}[:：][* ]{0,4}/i;
const STOP_TOKEN = /(?:<\|\w{1,20}\|>|<\/s>)\s{0,4}$/;
/** An answer that is set apart: in a box, between tags, or as a field of JSON or of a Python value. */
const TAGGED =
  /\\boxed\{(?:\\text\{)?([^{}]{1,300})\}|<(?:final_)?answer>([^<]{1,2000})<\/|["'](?:final[_ ]?)?answer["']: ?(?:"((?:[^"\\]|\\.){1,2000})"|'([^']{1,2000})'(?=[,}]))/dgi;
const LABEL =
  /\b(?:final answer|(?:my|the) answer(?: to (?:the|your|this) question(?: "[^"\n]{1,300}")?)?(?= is\b(?! (?:based|only|without|because|derived|simply|not)\b)| would be\b|:))(?: is| would be)?[*: ]{0,6}|(?:^|[\n.] ?)[#* ]{0,6}(?:answer|conclusion)\*{0,2}(?::|\n)[* ]{0,4}/gi;
const CONCLUDES =
  /(?:^|\n|[.!] )[*# ]{0,4}(?:therefore|thus|hence|so,|in (?:conclusion|summary|total)|overall,)|\b(?:can (?:\w+ly )?(?:infer|conclude)|be (?:inferred|concluded)) that\b(?! (?:this|these|it|they)\b)/gi;
const REASONS =
  /\b(?:to (?:answer|determine|find|calculate|figure)|let(?:['’]s| me| us)|step 1|step[- ]by[- ]step|we need to|I(?: will|['’]ll| need to) )/i;
/** Numbers that cite a source or count off a list are no part of what is said. */
const CITATION =
  /[[(](?:(?:see |from )?(?:memor(?:y|ies)|sources?|sessions?|facts?) )[^()\n]{1,40}?[\])]{1,2}|\[\d{1,3}\]|\b(?:memory|session|step) \d{1,3}\b|(?<=^|\n) {0,4}\d{1,2}[.)](?= .*\n|\s\*\*)|(?<=\n) {0,4}\d{1,2}[.)] /gi;
const AFTERTHOUGHT = /^\W{0,3}(?:these|this|please|note|if|however|remember|without|let me know)\b/i;
const SHORT = 72;

function lastOf(pattern: RegExp, text: string): RegExpExecArray | null {
  let last: RegExpExecArray | null = null;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) last = found;
  return last;
}

const endOf = (found: RegExpExecArray | null): number => (found ? found.index + found[0].length : 0);

/** Where a text's last "Therefore…" starts, if it has one. */
export const conclusionIn = (text: string): number | undefined => lastOf(CONCLUDES, text)?.index;

/** The last paragraph that is no afterthought, with the line that introduces it if it is a list. */
function closingOf(text: string): number {
  let last = text.trimEnd().lastIndexOf("\n\n");
  if (AFTERTHOUGHT.test(text.slice(last + 2, last + 20))) last = text.lastIndexOf("\n\n", last - 1);
  return Math.max(0, text[last - 1] === ":" ? text.lastIndexOf("\n", last - 1) : last);
}

function finalSpan(answer: string): Span {
  const [start = 0, end = 0] = lastOf(TAGGED, answer)?.indices?.findLast(Boolean) ?? [];
  if (end) return { start, end };
  let from = endOf(lastOf(THOUGHT_END, answer) ?? OPENING.exec(answer));
  const labelled = from + endOf(lastOf(LABEL, answer.slice(from)));
  if (/[\p{L}\d]/u.test(answer.slice(labelled))) from = labelled;
  const rest = answer.slice(from);
  if (REASONS.test(rest.trimStart().slice(0, 160))) from += conclusionIn(rest) ?? closingOf(rest);
  return { start: from, end: STOP_TOKEN.exec(answer)?.index ?? answer.length };
}

/**
 * What an answer commits to: its final answer if it reasons first, and without its citations. The text starts at
 * `offset` in the answer, and every word keeps its position from there.
 */
export function finalAnswerOf(answer: string): { text: string; offset: number } {
  if (answer.length < SHORT && !/[:：<[(\\\n]|answer|assistantfinal/i.test(answer)) return { text: answer, offset: 0 };
  const { start, end } = finalSpan(answer);
  const text = answer.slice(start, end).replace(CITATION, (cited) => " ".repeat(cited.length));
  return { text, offset: start };
}

/** In the middle of a very long text the gold's words could stand by chance, so only its two ends are read. */
export function endsOf(text: string, reach: number): string {
  if (text.length <= reach) return text;
  const [opening, closing] = [Math.round(reach * 0.6), text.length - Math.round(reach * 0.25)];
  return without(text, [{ start: opening, end: closing }]);
}
