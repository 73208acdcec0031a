import { givesDate } from "@/lib/core/language/dates";
import { sentencesOf } from "@/lib/core/language/sentences";
import { PLAIN_KEYS, type Term, termsOf } from "@/lib/core/language/terms";

/** A fact as the matcher looks for it. */
export type Sought = {
  text: string;
  /** What a passage must state: the fact's words, less those that the question gives away. */
  value: Term[];
  /** What the value is about: the rest of the fact, and the question. */
  context: Term[];
  /** What it is a fact of, where the key says and that is no person. */
  topic: Term[];
  /** The keys of the names of those whose fact it is. */
  subjects: string[];
  /** The keys of every word of the fact and the question. */
  mentioned: Set<string>;
  negated: boolean;
};

export type Clues = { question?: string; gold?: string; subject?: string };

export const YES_OR_NO =
  /^\W*(?:(?:most |very )?(?:likely|probably|presumably),? )?(yes|no|not)(?=\s*(?:$|[,.;:!(—–-]))/i;
export const NEGATION = /\b(?:not|no|never|neither|nor|without|cannot)\b|n['’]t\b/i;

export function sameTerm(said: Term, wanted: Term): boolean {
  if (said.key !== wanted.key) return said.digits === wanted.key || wanted.digits === said.key;
  return said.days && wanted.days ? said.stamp !== "overruled" && givesDate(said.days, wanted.days) : true;
}

const among = (terms: readonly Term[], term: Term): boolean => terms.some((other) => sameTerm(other, term));
const MOST_TERMS = 60;
const distinct = (terms: Term[]): Term[] =>
  terms
    .slice(0, MOST_TERMS * 2)
    .filter((term, at) => terms.findIndex((other) => sameTerm(other, term)) >= at)
    .slice(0, MOST_TERMS);

/** How much a term says, before its rarity is known. */
export function weightOf({ key, kind }: Term): number {
  return PLAIN_KEYS.has(key) ? 0.35 : kind === "word" ? 1 : 1.3;
}

/** Two values of one thing differ only in what they do not share: "green" and "black" of two teas. */
export function apartFrom(sought: Sought, other: Sought): Sought {
  const own = sought.value.filter((term) => !among(other.value, term) && !among(other.context, term));
  if (own.length === 0) return sought;
  return { ...sought, value: own, context: [...sought.context, ...sought.value.filter((term) => !own.includes(term))] };
}

export function soughtOf(text: string, { question = "", gold = "", subject = "" }: Clues = {}): Sought {
  const asking = askingPart(question);
  const asked = distinct(termsOf(asking));
  // A yes or a no is a conclusion, and nothing that memory could hold.
  const verdictEnds = YES_OR_NO.exec(text)?.[0].length ?? 0;
  const stated = distinct(termsOf(text)).filter(({ start }) => start >= verdictEnds);
  const about = termsOf(subject);
  const namesAsked = asked.filter((term) => isNameIn(asking, term));
  const namesGiven = about.filter(({ kind }) => kind === "name");
  const named = namesGiven.length ? namesGiven : namesAsked;
  const fresh = stated.filter((term) => !among(asked, term) && !among(about, term));
  const golden = gold && gold !== text ? termsOf(gold) : [];
  const answering = fresh.filter((term) => among(golden, term));
  const value =
    [answering, mainSentence(text, fresh), stated].find((terms) => terms.some((term) => weightOf(term) >= 1)) ?? stated;
  const all = [...about.filter((term) => !among(asked, term)), ...fresh, ...asked];
  return {
    text,
    value,
    context: all.filter((term) => !among(value, term) && !among(named, term) && term !== namesAsked[0]),
    topic: about.filter(({ kind }) => kind === "word"),
    subjects: named.map(({ key }) => key),
    mentioned: new Set([...all, ...named].map(({ key }) => key)),
    negated: NEGATION.test(text),
  };
}

const INSTRUCTION = /(?<=[.?!"”])\s+(?:Please )?(?:Answer|Reply|Respond)\b[^?]*$/;

/** A long prompt ends with its question, and how to answer says nothing of the fact. */
const askingPart = (question: string): string => question.slice(-1000).replace(INSTRUCTION, "");

const isNameIn = (question: string, { kind, start, end }: Term): boolean =>
  kind === "name" &&
  (/\p{Ll}[,]? $/u.test(question.slice(Math.max(0, start - 3), start)) || /^['’]s/.test(question.slice(end, end + 2)));

/** Passages are single sentences, so of a fact of several the one that says most stands for it. */
function mainSentence(text: string, terms: Term[]): Term[] {
  if (terms.length < 3 || !/[.!?\n]/.test(text)) return terms;
  let best: Term[] = [];
  let end = 0;
  for (const sentence of sentencesOf(text)) {
    const start = text.indexOf(sentence.text, end);
    end = start + sentence.text.length;
    const inside = terms.filter((term) => term.start >= start && term.start < end);
    if (inside.length > best.length) best = inside;
  }
  return best;
}
