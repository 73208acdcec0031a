import type { Sentence } from "@/lib/core/language/sentences";
import { PLAIN_KEYS, RELATION_KEYS, type Term, termsOf } from "@/lib/core/language/terms";
import type { FactWords } from "./fact-words";

/** Says whether a capitalised word is a name: true, false, or null if the record does not show. */
export type IsName = (word: string) => boolean | null;

const MOST_READ = 1_000_000;

/** A word that is written with a capital inside a sentence is a name, and one written without is not. */
export function namesIn(texts: () => Iterable<string>): IsName {
  let text: string | undefined;
  const known = new Map<string, boolean | null>();
  const read = (): string => {
    let all = "";
    for (const part of texts()) {
      if (all.length > MOST_READ) break;
      all += `${part.slice(0, MOST_READ)}\n`;
    }
    return all;
  };
  return (word) => {
    if (!known.has(word)) {
      text ??= read();
      known.set(word, standsInside(text, word) || (standsInside(text, word.toLowerCase()) ? false : null));
    }
    return known.get(word) ?? null;
  };
}

function standsInside(text: string, word: string): boolean {
  for (let at = text.indexOf(word, 2); at >= 0; at = text.indexOf(word, at + 1)) {
    const [before, after] = [text.slice(at - 2, at), text.charAt(at + word.length)];
    if (/[\p{Ll},] /u.test(before) && !/\p{L}/u.test(after)) return true;
  }
  return false;
}

const CLAUSE_START =
  /(?:^|[.;:,()[\]*•–—-]|\b(?:and|but|while|whereas|that|when|because))\s*(?:(?:(?:the )?user['’]s|his|her|their|my|our|the|an?)\s+)?$/i;
/** A verb or a possessive after a word, which makes that word the subject of its clause. */
const VERB_FOLLOWS =
  /^(?:['’]s\b| (?:now |also |still |recently |just )?(?:is|was|has|had|will|can|went|got|took|ran|bought|(?!named|called)\p{Ll}{2,}(?:s|ed))\b)/u;
const INFLECTED = /(?:ed|ing|ly|[^aiu]s)$/;
/** The person whose memory it is, where the text does not name them. */
const ONESELF = /\b(?:I|[Mm]e|[Ww]e|us|[Yy]ou|[Uu]ser)\b(?!['’]s)|\b(?:my|our) (?:\p{L}+ )?$/u;
/** The detail is followed by whom it is for, as in "fencing lessons for me". */
const FOR_ONESELF = /^(?:\p{L}+ ){1,3}(?:for|with) (?:me|us)\b/u;

/** "Mel" is "Melanie". */
const isSame = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a)));

/** Whether the clause that states the detail at `position` is about somebody whom the question is not about. */
export function isAboutSomeoneElse(
  words: FactWords,
  { text, terms, lead }: Sentence,
  position: number,
  isName: IsName,
): boolean {
  const { subjects, mentioned, topic } = words;
  if (subjects.length + topic.length === 0) return false;
  const isSubject = ({ key }: Term): boolean => subjects.some((subject) => isSame(subject, key));
  const isOtherRelation = ({ key }: Term): boolean => RELATION_KEYS.has(key) && !mentioned.has(key);
  const isOtherName = (term: Term, within: string): boolean => {
    if (term.kind !== "name" || subjects.length === 0 || mentioned.has(term.key) || PLAIN_KEYS.has(term.key))
      return false;
    const word = within.slice(term.start, term.end);
    return isName(word) ?? (!INFLECTED.test(word) && VERB_FOLLOWS.test(within.slice(term.end)));
  };
  /** "Ben took Ada to Lisbon" and "Ben says that Lisbon is Ada's home" are Ada's facts too. */
  const involvesSubject = (owner: Term): boolean =>
    ONESELF.test(text.slice(owner.end, position)) ||
    FOR_ONESELF.test(text.slice(position)) ||
    terms.some(
      (term) =>
        term.start > owner.start && isSubject(term) && (term.start < position || /^['’]s/.test(text.slice(term.end))),
    );

  for (let at = terms.findLastIndex(({ start }) => start < position); at >= 0; at--) {
    const [previous, term, next] = [terms[at - 1], terms[at], terms[at + 1]];
    if (!term || !(term.kind === "name" || isSubject(term) || RELATION_KEYS.has(term.key))) continue;
    if (!CLAUSE_START.test(text.slice(Math.max(0, term.start - 24), term.start))) continue;
    if (isSubject(term)) {
      const owns = next !== undefined && next.start < position && /^['’]s? $/.test(text.slice(term.end, next.start));
      return owns && isOtherRelation(next) && !involvesSubject(next);
    }
    if (previous && isSubject(previous) && /^ and \w* ?$/.test(text.slice(previous.end, term.start))) return false;
    // Another speaker may well be speaking of the subject, or to them.
    if (text[term.end] === ":" && isOtherName(term, text)) return !terms.some(isSubject) && !/\byou/i.test(text);
    const opens = at === 0 || VERB_FOLLOWS.test(text.slice(term.end));
    if (opens && (isOtherRelation(term) || isOtherName(term, text))) return !involvesSubject(term);
  }
  if (!lead || terms.some(isSubject) || /\byou/i.test(text)) return false;
  const above = termsOf(lead);
  return !above.some(isSubject) && above.some((term) => isOtherName(term, lead));
}
