import { keepingLast } from "@/lib/core/keeping-last";
import { NEGATION } from "@/lib/core/language/lexicon";
import { isTime } from "./time-words";
import { isAmong, isSameTerm, type Term, termsOf, weightOf } from "./words";

/** A fact's words, sorted by the part that they play. For "Where does Ada live?", "Lisbon" is the detail and "live" the topic. */
export type FactWords = {
  text: string;
  /** What was asked for: the fact's words, less those that the question gives away. */
  detail: Term[];
  /** What the detail is about: the question's words, and the rest of the fact's. */
  topic: Term[];
  /** The keys of the names of those whose fact it is. */
  subjects: string[];
  /** The keys of every word of the fact and the question. */
  mentioned: Set<string>;
  negated: boolean;
  /** The detail is when something happened. */
  isTime: boolean;
  /**
   * The detail is a whole sentence of a cited turn, from which the answer follows. `bearing` is the share of the
   * question's and the gold's words that it has.
   */
  premise?: { bearing: number };
};

export type Clues = { question?: string; gold?: string; subject?: string };

export const YES_OR_NO =
  /^\W*(?:(?:most |very )?(?:likely|probably|presumably),? )?(yes|no|not)(?=\s*(?:$|[,.;:!(—–-]))/i;
const INSTRUCTION = /(?<=[.?!"”])\s+(?:Please )?(?:Answer|Reply|Respond)\b[^?]*$/;
const MOST_TERMS = 60;

export const distinct = (terms: readonly Term[]): Term[] =>
  terms
    .slice(0, MOST_TERMS * 2)
    .filter((term, at) => terms.findIndex((other) => isSameTerm(other, term)) >= at)
    .slice(0, MOST_TERMS);

/** A long prompt ends with its question, and how to answer says nothing of the fact. */
const askingPart = (question: string): string => question.slice(-1000).replace(INSTRUCTION, "");

/** A capital marks a name only inside a sentence, or before "'s". */
const isNameIn = (question: string, { kind, start, end }: Term): boolean =>
  kind === "name" &&
  (/\p{Ll}[,]? $/u.test(question.slice(Math.max(0, start - 3), start)) || /^['’]s/.test(question.slice(end, end + 2)));

type Asking = { asking: string; asked: Term[]; namesAsked: Term[] };

// Each of a task's facts is set beside the same question and the same gold.
const readQuestion = keepingLast((question): Asking => {
  const asking = askingPart(question);
  const asked = distinct(termsOf(asking));
  return { asking, asked, namesAsked: asked.filter((term) => isNameIn(asking, term)) };
});
const readGold = keepingLast(termsOf);

export function factWordsOf(text: string, { question = "", gold = "", subject = "" }: Clues = {}): FactWords {
  const { asking, asked, namesAsked } = readQuestion(question);
  // A yes or a no is a conclusion, as are the reasons given for it, and nothing that memory could hold.
  const stated = YES_OR_NO.test(text) ? [] : distinct(termsOf(text));
  const about = subject ? termsOf(subject) : [];
  const namesGiven = about.filter(({ kind }) => kind === "name");
  const named = namesGiven.length ? namesGiven : namesAsked;
  const fresh = stated.filter((term) => !isAmong(asked, term) && !isAmong(about, term));
  // A key may word a fact as a whole sentence, of which the gold's words are the part that matters.
  const golden = gold && gold !== text ? readGold(gold) : [];
  const answering = fresh.filter((term) => isAmong(golden, term));
  const detail = [answering, fresh].find((terms) => terms.some((term) => weightOf(term) >= 1)) ?? stated;
  const all = [...about.filter((term) => !isAmong(asked, term)), ...fresh, ...asked];
  return {
    text,
    detail,
    topic: all.filter((term) => !isAmong(detail, term) && !isAmong(named, term) && term !== namesAsked[0]),
    subjects: named.map(({ key }) => key),
    mentioned: new Set([...all, ...named].map(({ key }) => key)),
    negated: NEGATION.test(text),
    isTime: isTime(asking, detail),
  };
}

/** Keeps as the detail only what tells one value from another: "green", of green tea and black tea. */
export function apartFrom(words: FactWords, other: FactWords): FactWords {
  const own = words.detail.filter((term) => !isAmong(other.detail, term) && !isAmong(other.topic, term));
  if (own.length === 0) return words;
  return { ...words, detail: own, topic: [...words.topic, ...words.detail.filter((term) => !own.includes(term))] };
}
