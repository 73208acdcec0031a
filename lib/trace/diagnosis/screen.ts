import { weightOf } from "./sought";
import { fold, isFigure, positionsOf, termsOf } from "./terms";

/**
 * Whether a text could have this share of a phrase, with the question's words and all figures given to it.
 * Most texts fail this, at a fraction of the cost of reading them.
 */
export function mayState(text: string, phrase: string, question: string, share: number): boolean {
  const terms = termsOf(phrase);
  const folded = fold(`${question}\n${text}`);
  let spare = (1 - share) * terms.reduce((sum, term) => sum + weightOf(term), 0);
  return terms.every((term) => {
    const isClipped = term.key.length > 7 && folded.includes(` ${term.key.slice(0, 5)}`);
    if (!isFigure(term) && !isClipped && positionsOf(folded, term.key).length === 0) spare -= weightOf(term);
    return spare >= 0;
  });
}
