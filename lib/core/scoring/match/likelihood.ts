import type { Term } from "@/lib/core/language/terms";
import { isWithin, sentencesIn } from "./clauses";
import type { Found, Text } from "./find-words";
import { type Need, shareOf, weightOf } from "./needs";
import { WEIGHTS } from "./weights";

export type Comparison = {
  gold: Text;
  answer: Text;
  found: Found[];
  /** The words of each item that the gold lists. */
  items: Need[][];
  hits: ReadonlySet<Term>;
  asked: ReadonlySet<string>;
  /** The question asks for a feeling, a reason or a description, which can be put in many ways. */
  isLoose: boolean;
};

const areNeighbours = (first: Term | undefined, second: Term | undefined): boolean =>
  first !== undefined && second?.start === first.end + 1;

/** Whether another word stands just where one of the gold's should, as in "black tea" for "green tea". */
function isSwapped({ gold, answer, found, hits, asked }: Comparison): boolean {
  const isOther = (term: Term | undefined): boolean => term !== undefined && !hits.has(term) && !asked.has(term.key);
  return gold.terms.some((term, at) => {
    if ((found[at]?.credit ?? 0) >= 0.5 || asked.has(term.key)) return false;
    return [1, -1].some((side) => {
      const inOrder = (one: Term | undefined, other: Term | undefined): boolean =>
        side > 0 ? areNeighbours(one, other) : areNeighbours(other, one);
      const [anchor] = found[at + side]?.by ?? [];
      const standIn = anchor && answer.terms[answer.terms.indexOf(anchor) - side];
      return inOrder(term, gold.terms[at + side]) && inOrder(standIn, anchor) && isOther(standIn);
    });
  });
}

/** The largest share of the gold that one sentence holds. Words strewn over many may be there by chance. */
function shareTogether({ gold, answer, found }: Comparison, needs: readonly Need[]): number {
  const shares = sentencesIn(answer.text).map((sentence) => {
    const isThere = ({ term }: Need): boolean =>
      found[gold.terms.indexOf(term)]?.by.some((hit) => isWithin(hit, sentence)) ?? false;
    return needs.reduce((sum, need) => sum + (isThere(need) ? need.weight * need.credit : 0), 0);
  });
  return Math.max(0, ...shares) / weightOf(needs);
}

/** The chance that an answer with only some of the gold's words is right. */
export function likelihoodOf(comparison: Comparison): number {
  const { answer, items, hits, asked, isLoose } = comparison;
  const needs = items.flat();
  const own = answer.terms.filter(({ key }) => !asked.has(key));
  const heaviest = Math.max(...items.map(weightOf));
  const weakest = Math.min(...items.filter((item) => weightOf(item) >= heaviest / 8).map(shareOf));
  const { odds } = WEIGHTS;
  const logOdds =
    odds.base +
    odds.share * shareOf(needs) +
    (isLoose ? odds.loose + odds.weakestIfLoose * weakest : odds.weakest * weakest) +
    odds.list * Number(items.length > 1) +
    odds.goldLength * Math.log(needs.length) +
    odds.answerLength * Math.log(1 + own.length) +
    odds.focus * (own.filter((term) => hits.has(term)).length / (own.length || 1)) +
    odds.together * (items.length > 1 ? shareOf(needs) : shareTogether(comparison, needs)) +
    odds.swapped * Number(isSwapped(comparison)) +
    odds.nameLacking * Number(needs.some(({ isName, credit, weight }) => isName && credit < 0.5 && weight > 0.5));
  return 1 / (1 + Math.exp(-logOdds));
}
