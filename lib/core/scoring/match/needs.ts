import { itemsOf, type Span } from "@/lib/core/language/lists";
import { matchesOf } from "@/lib/core/language/matches";
import { commonnessOf } from "@/lib/core/language/related";
import { isFigure, PLAIN_KEYS, type Term } from "@/lib/core/language/terms";
import { isWithin } from "./clauses";
import type { Found, Text } from "./find-words";
import { WEIGHTS } from "./weights";

/** A word of the gold, with how much it matters and how much of it the answer gives. */
export type Need = { term: Term; weight: number; credit: number; isName: boolean; isAside: boolean };
/** One thing that the gold lists. Any one of its `choices` will do: "tea or coffee" has two. */
export type Item = Span & { choices: Need[][] };

/** What a gold adds without asking for it: a bracket, an author, a reason after a semicolon, a "First," or a hedge. */
const ASIDE =
  /\([^()]{1,200}\)|(?<=\S) by \p{Lu}\p{L}+ \p{Lu}\p{L}+|; (?:because|since|as|though|s?he|it|they)\b.*|\b(?:[Ff]irst|[Ss]econd|[Tt]hird|[Ll]astly|[Ff]inally)(?=,)|\b(?:[Mm]ost )?(?:[Ll]ikely|[Pp]ossibly|[Pp]robably)\b/gu;
const NO_SPANS: Span[] = [];

function asidesIn(gold: string): Span[] {
  if (!/[(;,]| by |ly\b/.test(gold)) return NO_SPANS;
  return matchesOf(ASIDE, gold).map(({ 0: aside, index }) => ({ start: index, end: index + aside.length }));
}

/** The gold's items with their words weighed. A rare word or a name matters most, and a word of the question least. */
export function itemsNeeded(
  { text: gold, terms: wanted }: Text,
  found: readonly Found[],
  asked: ReadonlySet<string>,
): Item[] {
  const { word } = WEIGHTS;
  const asides = asidesIn(gold);
  const needs = wanted.map((term, at): Need => {
    const commonness = commonnessOf(term.key);
    // A capital that opens the gold shows a name only if the word is no ordinary one.
    const isName = term.kind === "name" && (term.start > 1 || commonness === null || wanted[at + 1]?.kind === "name");
    const isAside = asides.some((aside) => isWithin(term, aside));
    const logWeight =
      (isName || isFigure(term) ? 0 : word.commonness * (commonness ?? 0)) +
      (asked.has(term.key) ? word.asked : 0) +
      (PLAIN_KEYS.has(term.key) && !isName ? word.plain : 0) +
      (isFigure(term) ? word.figure : 0) +
      (wanted.some((other) => other !== term && other.key === term.key) ? word.repeated : 0) +
      (isAside ? word.aside : 0);
    return {
      term,
      weight: Math.exp(logWeight),
      credit: found[at]?.credit ?? 0,
      isName,
      isAside,
    };
  });
  const items = itemsOf(gold).map((item) => {
    const choices: Need[][] = [];
    let end = item.start;
    for (const need of needs.filter(({ term }) => isWithin(term, item))) {
      if (!choices.length || /\bor\b|\//.test(gold.slice(end, need.term.start))) choices.push([]);
      choices.at(-1)?.push(need);
      end = need.term.end;
    }
    return { start: item.start, end: item.end, choices };
  });
  return items.filter(({ choices }) => choices.length > 0);
}

export const weightOf = (needs: readonly Need[]): number => needs.reduce((sum, { weight }) => sum + weight, 0);

/** How much of these words the answer gives, from 0 to 1. */
export const shareOf = (needs: readonly Need[]): number =>
  needs.reduce((sum, { weight, credit }) => sum + weight * credit, 0) / weightOf(needs);

/** The choice that the answer gives most of. One that only repeats the question is no real choice. */
export function bestChoice({ choices }: Item): Need[] {
  const heaviest = Math.max(...choices.map(weightOf));
  return choices
    .filter((choice) => weightOf(choice) >= heaviest / 4)
    .reduce((best, next) => (shareOf(next) > shareOf(best) ? next : best));
}
