import { NEGATION } from "@/lib/core/language/lexicon";
import { areOfOneKind } from "@/lib/core/language/related";
import { isFigure, type Term } from "@/lib/core/language/terms";
import { textBefore } from "./clauses";
import type { Comparison } from "./likelihood";
import { otherOptionIn } from "./options";
import { type Match, missed, quoted, unsure } from "./verdict";

/** In a gold of so few words, each tells it from other answers. */
const SHORT_GOLD = 4;
const ASKS_NOW = /\b(?:now|current(?:ly)?|these days)\b/i;
const FORMERLY =
  /\b(?:used to|previously|formerly|moved from|switched from|changed from)(?: (?!to\b|now\b|but\b)\w+){0,3} $/i;

const follows = (first: Term | undefined, second: Term | undefined): boolean =>
  first !== undefined && second?.start === first.end + 1;

/** The answer's word that stands where the gold's word at `at` should, before (1) or after (-1) a word that they share. */
function standIn({ gold, answer, found }: Comparison, at: number, side: number): Term | undefined {
  const [shared] = found[at + side]?.by ?? [];
  const other = shared && answer.terms[answer.terms.indexOf(shared) - side];
  const inOrder = (one?: Term, next?: Term): boolean => (side > 0 ? follows(one, next) : follows(next, one));
  return inOrder(gold.terms[at], gold.terms[at + side]) && inOrder(other, shared) ? other : undefined;
}

/** Another word of the same sort in place of one of the gold's: "black tea" for "green tea", "two cats" for "three". */
export function swapIn(comparison: Comparison): Match | null {
  const { gold, answer, hits, asked, isLoose } = comparison;
  const needs = comparison.needs.filter(({ term }) => !asked.has(term.key));
  for (const { term, credit, isName, isAside } of needs) {
    if (credit > 0 || isAside) continue;
    const at = gold.terms.indexOf(term);
    const isAnywhere = isFigure(term) && !isLoose && needs.length <= SHORT_GOLD;
    const other = (isAnywhere ? answer.terms : [standIn(comparison, at, 1), standIn(comparison, at, -1)]).find(
      (said) =>
        said &&
        !hits.has(said) &&
        !asked.has(said.key) &&
        (isFigure(term) || isName ? said.kind === term.kind : areOfOneKind(said.key, term.key)),
    );
    if (!other) continue;
    const reason = `The answer has ${quoted(answer.text, other)} where the gold has ${quoted(gold.text, term)}.`;
    const verdict = missed(other.days ? "wrong-date" : "wrong", reason, [other]);
    return isFigure(term) ? verdict : unsure(verdict);
  }
  return null;
}

/** Where a question asks for an order, each item's own words must come after those of the last. */
function isOutOfOrder({ gold, found, items }: Comparison): boolean {
  const isOwn = (term: Term): boolean => gold.terms.every((other) => other === term || other.key !== term.key);
  const places = items.flatMap((item) => {
    const own = item.filter(({ term, credit }) => credit === 1 && !isFigure(term) && isOwn(term));
    const starts = own.map(({ term }) => found[gold.terms.indexOf(term)]?.by[0]?.start ?? 0).sort((a, b) => a - b);
    return starts[starts.length >> 1] ?? [];
  });
  return places.some((place, at) => place < (places[at - 1] ?? 0));
}

/** An answer can have all the gold's words and still not state it. */
export function evasionIn(comparison: Comparison, question: string): Match | null {
  const { gold, answer, hits, asked } = comparison;
  const { text } = answer;
  const other = otherOptionIn(answer, gold, question);
  if (other) return missed("wrong", `The answer picks the other option, ${quoted(text, other)}.`, [other]);
  const fresh = [...hits].filter(({ key }) => !asked.has(key));
  const own = fresh.length ? fresh : [...hits];
  if (NEGATION.test(gold.text) && gold.terms.length < SHORT_GOLD && !NEGATION.test(text))
    return unsure(missed("wrong", "The gold denies what the answer says.", own));
  if (ASKS_NOW.test(question) && own.every(({ start }) => FORMERLY.test(textBefore(text, start, 50))))
    return missed("wrong", "The answer gives the gold as something that no longer holds.", own);
  if (/\b(?:the|what|which) order\b/i.test(question) && isOutOfOrder(comparison))
    return unsure(missed("wrong", "The answer has the gold's items in another order.", own));
  return null;
}
