import { type Term, termsOf } from "@/lib/core/language/terms";
import type { Text } from "./find-words";

const OPTIONS = /(?:[,:—–]| -) ([^,:?]{1,120}?),? or ([^?]{1,120})\?|(\S+) or ([^?]{1,60})\?/;

/** Where a question offers two options and the gold is one, the word with which an answer picks the other first. */
export function otherOptionIn(answer: Text, gold: Text, question: string): Term | undefined {
  if (!question.includes(" or ")) return undefined;
  const sides = (OPTIONS.exec(question)?.slice(1) ?? [])
    .filter(Boolean)
    .map((side) => new Set(termsOf(side).map(({ key }) => key)));
  const [wanted, other] = sides
    .map((keys) => ({ keys, shared: gold.terms.filter(({ key }) => keys.has(key)).length }))
    .sort((a, b) => b.shared - a.shared);
  if (!wanted || !other || wanted.shared === other.shared || wanted.shared < gold.terms.length / 2) return undefined;
  const first = answer.terms.find(({ key }) => wanted.keys.has(key) !== other.keys.has(key));
  return first && other.keys.has(first.key) && !gold.terms.some(({ key }) => key === first.key) ? first : undefined;
}
