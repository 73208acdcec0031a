import { PLAIN_KEYS, termsOf } from "@/lib/core/language/terms";
import { keysIn } from "@/lib/core/language/word-reader";
import { keysAsked } from "./prose";
import { type Match, missed, stated, unsure } from "./verdict";

/** The share of a rubric's topics that a reply must take up. */
const ENOUGH = 0.2;
const LONGEST_READ = 8000;
const UNWANTED = /\b(?:would|may|might) not (?:prefer|like|appreciate|be interested)/i;
const FRAME = new Set(keysIn("prefer preference responses suggestions account previous specifically related"));

/** Whether a gold describes a good reply and is none itself, as LongMemEval's preferences do. */
export const isRubric = (gold: string): boolean => /^the user would (?:prefer|like|appreciate)\b/i.test(gold);

/** Rules can only see whether a rubric's topics come up. */
export function matchRubric(gold: string, answer: string, question: string): Match {
  const asked = keysAsked(question);
  const isTopic = (key: string): boolean => !asked.has(key) && !FRAME.has(key) && !PLAIN_KEYS.has(key);
  const topics = new Set(keysIn(gold.split(UNWANTED)[0] ?? "").filter(isTopic));
  const left = new Set(topics);
  const hits = termsOf(answer.slice(-LONGEST_READ)).filter(({ key }) => left.delete(key));
  const skipped = Math.max(0, answer.length - LONGEST_READ);
  const marks = hits.map(({ start, end }) => ({ start: start + skipped, end: end + skipped }));
  const reason = `The answer takes up ${hits.length} of the ${topics.size} topics in the gold's description of a good reply.`;
  return unsure(hits.length >= ENOUGH * topics.size ? stated(reason, marks) : missed("vague", reason, marks));
}
