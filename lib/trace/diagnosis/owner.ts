import type { Sentence } from "./sentences";
import type { Sought } from "./sought";
import { PLAIN_KEYS, RELATION_KEYS, type Term, termsOf } from "./terms";

/** Says whether a capitalised word is a person's name: true, false, or null if the record does not show. */
export type IsName = (word: string) => boolean | null;

/** A word that is written with a capital inside a sentence is a name, and one written without is not. */
export function namesIn(texts: () => Iterable<string>): IsName {
  const known = new Map<string, boolean | null>();
  const look = (word: string): boolean | null => {
    const inside = new RegExp(`[\\p{Ll},] (?:(${word})|${word.toLowerCase()})(?!\\p{L})`, "u");
    let left = 1_000_000;
    for (const text of texts()) {
      const found = inside.exec(text);
      if (found) return found[1] !== undefined;
      left -= text.length;
      if (left < 0) break;
    }
    return null;
  };
  return (word) => {
    if (!known.has(word)) known.set(word, look(word));
    return known.get(word) ?? null;
  };
}

const CLAUSE_START =
  /(?:^|[.;:,()[\]*•–—-]|\b(?:and|but|while|whereas|that|when|because))\s*(?:(?:the user['’]s|user['’]s|his|her|their|my|our|the|an?)\s+)?$/i;
const ACTS =
  /^(?:['’]s\b| (?:now |also |still |recently |just )?(?:is|was|has|had|will|can|went|got|took|ran|bought|(?!named|called)\p{Ll}{2,}(?:s|ed))\b)/u;

/** "Mel" is "Melanie". */
const isSame = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a)));

/** Whether the clause that states the value at `position` is about somebody whom the question is not about. */
export function isAnothers(sought: Sought, { text, terms, lead }: Sentence, position: number, isName: IsName): boolean {
  const isSubject = ({ key }: Term): boolean => sought.subjects.some((subject) => isSame(subject, key));
  const isOtherRelation = (term: Term | undefined): boolean =>
    term !== undefined && RELATION_KEYS.has(term.key) && !sought.mentioned.has(term.key);
  const isOtherPerson = (term: Term, within: string): boolean => {
    if (term.kind !== "name" || sought.subjects.length === 0) return false;
    if (sought.mentioned.has(term.key) || PLAIN_KEYS.has(term.key)) return false;
    const word = within.slice(term.start, term.end);
    return isName(word) ?? (!/(?:ed|ing|ly|[^aeiu]s|es)$/.test(word) && ACTS.test(within.slice(term.end)));
  };

  for (let at = terms.findLastIndex(({ start }) => start < position); at >= 0; at--) {
    const [previous, term, next] = [terms[at - 1], terms[at], terms[at + 1]];
    if (!term || !CLAUSE_START.test(text.slice(Math.max(0, term.start - 24), term.start))) continue;
    const isPossessive = /^['’]s? $/.test(text.slice(term.end, next?.start));
    if (isSubject(term)) return isPossessive && isOtherRelation(next) && (next?.start ?? 0) < position;
    // In "Ada and Ben live in Lisbon" and "Ada and her sister live there", it is the fact of both.
    if (previous && isSubject(previous) && /^ and \w* ?$/.test(text.slice(previous.end, term.start))) return false;
    if (next && isSubject(next) && text.slice(term.end, next.start) === " and ") return false;
    const opens = at === 0 || ACTS.test(text.slice(term.end));
    if (opens && (isOtherRelation(term) || isOtherPerson(term, text)))
      return !terms.some((later) => later.start > position && isSubject(later) && /^['’]s/.test(text.slice(later.end)));
  }
  if (terms.some(isSubject) || /\byou/i.test(text)) return false;
  const above = termsOf(lead);
  return (
    !above.some(isSubject) &&
    above.some(
      (term) =>
        term.kind === "name" &&
        !sought.mentioned.has(term.key) &&
        sought.subjects.length > 0 &&
        isName(lead.slice(term.start, term.end)) === true,
    )
  );
}
