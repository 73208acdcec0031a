import type { Sentence } from "@/lib/core/language/sentences";
import { isFigure, type Term } from "@/lib/core/language/terms";
import type { Corpus } from "./corpus";
import { type IsName, isAnothers } from "./owner";
import { type Sought, sameTerm, weightOf } from "./sought";
import type { Mark, Passage } from "./types";

/** A sentence with this share of the value's weight states it, and one with less than `IN_DOUBT` does not. */
export const STATED = 0.6;
const IN_DOUBT = 0.45;

export type Weigh = (term: Term) => number;

export type Match<Item> = {
  item: Item;
  /** The shares of the value's weight and of the context's that the sentence has. */
  value: number;
  context: number;
  /** False where it has only part of the value, or denies it. */
  sure: boolean;
  /** Whether it seems to be about somebody else. */
  anothers: boolean;
  /** Whether the date that it has is only its timestamp. */
  stamped: boolean;
  marks: Mark[];
};

/** "Photo" is short for "photography", but "Porto" is not for "Portobello". */
const isClipped = (a: Term, b: Term): boolean =>
  a.kind === "word" &&
  a.key.length >= 4 &&
  a.end - a.start >= 5 &&
  b.key.length >= a.key.length + 3 &&
  b.key.startsWith(a.key);

export function coverage(
  wanted: readonly Term[],
  said: readonly Term[],
  weigh: Weigh,
): { share: number; hits: Term[] } {
  const hits: Term[] = [];
  let [found, all] = [0, 0];
  for (const term of wanted) {
    const weight = weigh(term);
    const hit =
      said.find((other) => sameTerm(other, term)) ??
      (wanted.length > 1 ? said.find((other) => isClipped(other, term) || isClipped(term, other)) : undefined);
    all += weight;
    if (!hit) continue;
    found += weight;
    hits.push(hit);
  }
  return { share: all && found / all, hits };
}

/** Whether the text has a name, number or date of its own where the value has another: "4 cats" for "3 cats". */
export function contradicts({ value, mentioned }: Sought, said: readonly Term[]): boolean {
  return value.some(
    (term) =>
      (isFigure(term) || (term.kind === "name" && term.start > 0)) &&
      !said.some((other) => sameTerm(other, term)) &&
      said.some(
        (other) =>
          other.kind === term.kind &&
          (other.kind === "date" || !mentioned.has(other.key)) &&
          (isFigure(other) || other.start > 0),
      ),
  );
}

const DENIAL = /(?:\b(?:not|no longer|never|instead of|rather than)|n['’]t)\s+(?:\p{L}+\s+){0,2}$/iu;
export const isDenied = (text: string, position: number): boolean =>
  DENIAL.test(text.slice(Math.max(0, position - 50), position));

export const marksOf = (terms: readonly Term[]): Mark[] =>
  terms
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter((term, at, sorted) => term.start >= (sorted[at - 1]?.end ?? 0))
    .map(({ start, end }) => [start, end]);

export type Search = { weigh: Weigh; isName: IsName };

/** Weighs a term by its kind and by how rare it is in a corpus. */
export function weighIn(corpus: Corpus<{ sentence: Sentence }>): Weigh {
  const weights = new Map<Term, number>();
  return (term) => {
    const weight = weights.get(term) ?? weightOf(term) * corpus.rarity(term);
    weights.set(term, weight);
    return weight;
  };
}

/** The sentences that state the value, or may do, with the best first. */
export function matchesIn<Item extends { sentence: Sentence }>(
  corpus: Corpus<Item>,
  sought: Sought,
  { weigh, isName }: Search,
  isWanted: (item: Item) => boolean = () => true,
): Match<Item>[] {
  const matches: Match<Item>[] = [];
  for (const item of candidates(corpus, sought, weigh).filter(isWanted)) {
    const { sentence } = item;
    const { share: value, hits } = coverage(sought.value, sentence.terms, weigh);
    if (value < IN_DOUBT || (value < 1 && contradicts(sought, sentence.terms))) continue;
    const position = Math.min(...hits.map(({ start }) => start));
    const anothers = isAnothers(sought, sentence, Math.max(...hits.map(({ start }) => start)), isName);
    const context = coverage(sought.context, sentence.terms, weightOf).share;
    const lacksFigure =
      value < 1 && sought.value.some((term) => isFigure(term) && !hits.some((hit) => sameTerm(hit, term)));
    const sure = value >= STATED && !lacksFigure && (sought.negated || !isDenied(sentence.text, position));
    matches.push({
      item,
      value,
      context,
      sure,
      anothers,
      stamped: hits.some(({ stamp }) => stamp),
      marks: marksOf(hits),
    });
  }
  return matches.sort(
    (a, b) =>
      Number(a.anothers) - Number(b.anothers) ||
      Number(b.sure) - Number(a.sure) ||
      b.value + b.context - a.value - a.context,
  );
}

/** The sentences that have enough of the value to be worth reading. */
function candidates<Item extends { sentence: Sentence }>(
  corpus: Corpus<Item>,
  { value }: Sought,
  weigh: Weigh,
): Item[] {
  const weights = new Map<Item, number>();
  let whole = 0;
  for (const term of value) {
    const weight = weigh(term);
    whole += weight;
    for (const item of corpus.having(term)) weights.set(item, (weights.get(item) ?? 0) + weight);
  }
  return [...weights.keys()].filter((item) => (weights.get(item) ?? 0) >= whole * (IN_DOUBT - 0.05));
}

/**
 * Whether a match is about what the question asks. A small number, a year or a timestamp means nothing without some of the question's
 * words, and neither does part of a value.
 */
export function isOnTopic({ value, context }: Sought, match: Match<unknown>): boolean {
  if (match.anothers) return false;
  if (context.length === 0) return true;
  if (!match.sure) return match.context > 0;
  if (match.stamped) return match.context >= 0.5;
  if (value.every(({ days }) => days && days.from < days.to)) return match.context >= 0.3;
  return match.context > 0 || !value.every(({ kind, key }) => kind === "number" && key.length < 3);
}

const EXCERPT = 400;

export function passageOf(
  { item, marks }: Pick<Match<{ sentence: Sentence }>, "item" | "marks">,
  { source, step, entry }: Omit<Passage, "text" | "marks">,
): Passage {
  const { text } = item.sentence;
  if (text.length <= EXCERPT) return { source, step, entry, text, marks };
  const start = text.lastIndexOf(" ", Math.max(0, (marks[0]?.[0] ?? 0) - 80)) + 1;
  const end = Math.max(start + EXCERPT, marks.at(-1)?.[1] ?? 0);
  return {
    source,
    step,
    entry,
    text: text.slice(start, end),
    marks: marks.map(([from, to]) => [from - start, to - start]),
  };
}
