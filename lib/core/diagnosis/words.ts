// The one way into word matching: every comparison of a fact with a text goes through `overlapOf` or `isSameTerm`.
import { givesDate } from "@/lib/core/language/dates";
import { fold } from "@/lib/core/language/keys";
import { positionsOf } from "@/lib/core/language/positions";
import { isFigure, PLAIN_KEYS, type Term, termsOf } from "@/lib/core/language/terms";
import type { Mark } from "./types";

export { isFigure, type Term, termsOf };

export type Weigh = (term: Term) => number;

/** How much a term says. Names and figures say most, and everyday words least. */
export function weightOf({ key, kind }: Term): number {
  return PLAIN_KEYS.has(key) ? 0.35 : kind === "word" ? 1 : 1.3;
}

/** A term that could belong to anything: a small number, a month or a year, or an everyday word. */
export const isVague = (term: Term): boolean =>
  term.days ? term.days.from < term.days.to : term.kind === "number" ? term.key.length < 3 : weightOf(term) < 1;

export function isSameTerm(said: Term, wanted: Term): boolean {
  if (said.key !== wanted.key) return said.digits === wanted.key || wanted.digits === said.key;
  return said.days && wanted.days ? said.stamp !== "overruled" && givesDate(said.days, wanted.days) : true;
}

export function isAmong(terms: readonly Term[], term: Term): boolean {
  for (const other of terms) if (isSameTerm(other, term)) return true;
  return false;
}

/** "Photo" is short for "photography", and "aunt" for "auntie". A name is short for nothing: Porto is not Portobello. */
const isShortFor = (short: Term, long: Term): boolean =>
  short.kind === "word" &&
  short.key.length >= 4 &&
  long.key.length > short.key.length &&
  long.key.startsWith(short.key);

/** The term of a text that gives the wanted one, in the same form or a longer or shorter one. */
export function findTerm(said: readonly Term[], wanted: Term): Term | undefined {
  // Diagnosis spends most of its time here, so most terms are ruled out by their first letter.
  const initial = wanted.key.charCodeAt(0);
  let otherForm: Term | undefined;
  for (const other of said) {
    if (other.key.charCodeAt(0) !== initial && other.digits === wanted.digits) continue;
    if (isSameTerm(other, wanted)) return other;
    if (!otherForm && (isShortFor(other, wanted) || isShortFor(wanted, other))) otherForm = other;
  }
  return otherForm;
}

/** The terms of a text that give wanted ones, and the share of the wanted terms' weight that they give, from 0 to 1. */
export type Overlap = { hits: Term[]; share: number };

export function overlapOf(wanted: readonly Term[], said: readonly Term[], weigh: Weigh = weightOf): Overlap {
  const hits: Term[] = [];
  let found = 0;
  for (const term of wanted) {
    const hit = findTerm(said, term);
    if (!hit) continue;
    hits.push(hit);
    found += weigh(term);
  }
  if (!found) return { hits, share: 0 };
  let whole = 0;
  for (const term of wanted) whole += weigh(term);
  return { hits, share: found / whole };
}

export const share = (wanted: readonly Term[], said: readonly Term[], weigh?: Weigh): number =>
  overlapOf(wanted, said, weigh).share;

export const hitsOf = (wanted: readonly Term[], said: readonly Term[]): Term[] => overlapOf(wanted, said).hits;

export function marksOf(terms: readonly Term[]): Mark[] {
  const sorted = terms.length < 2 ? terms : terms.toSorted((a, b) => a.start - b.start || b.end - a.end);
  return sorted
    .filter((term, at) => at === 0 || term.start >= (sorted[at - 1]?.end ?? 0))
    .map(({ start, end }) => [start, end]);
}

/** A test that most texts fail, in a fraction of the time that the full one takes. */
const MAY_DENY = /(?:not|n['’]t|ger|ver|of|than)\s/i;
const DENIAL = /(?:\b(?:not|no longer|never|instead of|rather than)|n['’]t)\s+(?:\p{L}+\s+){0,2}$/iu;

/** Whether the word at this position follows a denial, as in "no longer lives in Tartu". */
export function isDenied(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - 50), position);
  return MAY_DENY.test(before) && DENIAL.test(before);
}

/**
 * A quick test of whether a text could have this share of the terms. Most texts fail it, at a fraction of the cost
 * of splitting them into sentences. Figures have many forms, so they are taken to be there.
 */
export function mayHave(text: string, wanted: readonly Term[], least: number): boolean {
  const folded = fold(text);
  let spare = (1 - least) * wanted.reduce((sum, term) => sum + weightOf(term), 0);
  return wanted.every((term) => {
    if (!isFigure(term) && positionsOf(folded, term.key, 1).length === 0) spare -= weightOf(term);
    return spare >= 0;
  });
}
