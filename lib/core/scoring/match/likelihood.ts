import { commonnessOf, isThing } from "@/lib/core/language/related";
import type { Term } from "@/lib/core/language/terms";
import type { Found, Text } from "./find-words";
import { type Need, shareOf, weightOf } from "./needs";
import { WEIGHTS } from "./weights";

export type Comparison = {
  gold: Text;
  answer: Text;
  found: Found[];
  /** The words of each item that the gold lists. */
  items: Need[][];
  /** Those of all the items. */
  needs: Need[];
  hits: ReadonlySet<Term>;
  /** The keys of the question's words. */
  asked: ReadonlySet<string>;
  /** The question asks for a feeling, a reason or a description, which can be put in many ways. */
  isLoose: boolean;
};

/** An item this much lighter than the heaviest is only filler, like the "more" of "tea, figs and more". */
const FILLER = 1 / 8;

/** A gold with so few words of its own can spare none. */
const SHORT = 3;

/** The chance that an answer with only some of the gold's words is right. */
export function likelihoodOf({ answer, items, needs, asked, isLoose }: Comparison): number {
  const heaviest = Math.max(...items.map(weightOf));
  const weakest = Math.min(...items.filter((item) => weightOf(item) >= heaviest * FILLER).map(shareOf));
  const ownWords = answer.terms.filter(({ key }) => !asked.has(key)).length;
  const own = needs.filter(({ term, isAside }) => !asked.has(term.key) && !isAside);
  const hasGap = own.length <= SHORT && own.some(({ credit }) => credit === 0);
  const lacksThing = own.some(({ term, credit, isName }) => credit === 0 && (isName || isThing(term.key)));
  // Words that WordNet lacks are too particular to be paraphrased, so half of the gold cannot go missing in them.
  const unknown = own.filter(({ term, credit }) => credit === 0 && commonnessOf(term.key) === null).length;
  if (unknown >= Math.max(2, own.length / 2)) return 0;
  const { odds } = WEIGHTS;
  const logOdds =
    odds.base +
    odds.share * shareOf(needs) +
    (isLoose ? odds.loose + odds.weakestIfLoose * weakest : odds.weakest * weakest) +
    odds.gapIfShort * Number(hasGap) +
    odds.thingLacking * Number(lacksThing) +
    odds.answerLength * Math.log(1 + ownWords);
  return 1 / (1 + Math.exp(-logOdds));
}
