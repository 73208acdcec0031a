import { fold, isFigure, positionsOf, type Term, termsOf } from "@/lib/core/language/terms";
import { weightOf } from "./sought";

const has = (folded: string, { key }: Term): boolean => positionsOf(folded, key).length > 0;

/**
 * Whether a text could have this share of a phrase, with the question's words and all figures given to it.
 * Most texts fail this, at a fraction of the cost of reading them.
 */
export function mayState(text: string, phrase: string, question: string, share: number): boolean {
  const terms = termsOf(phrase);
  const folded = fold(text);
  let spare = (1 - share) * terms.reduce((sum, term) => sum + weightOf(term), 0);
  return terms.every((term) => {
    const isClipped = term.key.length > 7 && folded.includes(` ${term.key.slice(0, 5)}`);
    if (!isFigure(term) && !isClipped && !has(folded, term) && !has(fold(question), term)) spare -= weightOf(term);
    return spare >= 0;
  });
}
