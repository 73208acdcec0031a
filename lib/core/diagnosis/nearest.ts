// The passages that a fact's fate shows.
import { type Finding, isFromTelling, SAME_EVENT } from "./holds";
import type { Need } from "./needs";
import { passageOf } from "./passage";
import { timeTermsOf } from "./time-words";
import type { Nearest, Passage } from "./types";
import { findTerm, hitsOf, marksOf, type Term, weightOf } from "./words";

/** A statement as evidence, with the words marked that give the fact. */
export function quoted({ sentence, hits, stay }: Finding, source: Passage["source"]): Passage {
  const shown = hits.filter(({ stamp }) => !stamp);
  return passageOf(sentence.text, marksOf(shown), { source, step: stay.from, entry: stay.entry });
}

/** The words of the telling that give the detail. For a date, those are its words of time. */
function toldTerms({ words, tellings: [telling] }: Need): Term[] {
  if (!telling) return [];
  return words.isTime ? timeTermsOf(telling.sentence) : hitsOf(words.detail, telling.sentence.terms);
}

export function tellingOf(need: Need): Passage | null {
  const [telling] = need.tellings;
  if (!telling) return null;
  const marks = need.origin === "evidence" ? [] : marksOf(toldTerms(need));
  return passageOf(telling.sentence.text, marks, { source: "transcript", step: telling.step, entry: null });
}

/** A statement set beside the telling. */
export function beside(need: Need, finding: Finding, source: Passage["source"]): Nearest {
  const isKept = (term: Term): boolean => !need.words.isTime && findTerm(finding.hits, term) !== undefined;
  const lost = toldTerms(need).filter((term) => !isKept(term));
  return { passage: quoted(finding, source), lost: marksOf(lost), sameEvent: isSameEvent(need, finding) };
}

/** A long statement shares a word or two with any turn, so this also asks for the question's words. */
function isSameEvent({ tellings }: Need, finding: Finding): boolean {
  if (!isFromTelling(finding) || finding.topic < SAME_EVENT) return false;
  const told = tellings.flatMap(({ sentence }) => sentence.terms).filter((term) => weightOf(term) === 1);
  const shared = hitsOf(told, finding.sentence.terms).length;
  return shared > 0 && (finding.topic >= 0.6 || (shared > 1 && finding.echo >= SAME_EVENT));
}

/** The statement that comes closest to the telling. To show none is better than to show one about something else. */
export function nearestOf(need: Need, findings: readonly Finding[], source: Passage["source"]): Nearest | undefined {
  const closeness = (one: Finding): number =>
    Number(isSameEvent(need, one)) + one.topic + one.echo + (one.ambiguous ? 0 : one.detail);
  const [best] = findings
    .filter((one) => !one.someoneElses && (isSameEvent(need, one) || (one.topic >= 0.6 && need.words.topic.length > 1)))
    .sort((a, b) => closeness(b) - closeness(a));
  return best && beside(need, best, source);
}
