// Whether a statement holds a fact: first each alone, then each beside the others.
import { flattened } from "@/lib/core/flattened";
import type { Sentence } from "@/lib/core/language/sentences";
import { UNNAMED } from "@/lib/core/trace/memory";
import { type Comparer, type Comparison, STATED } from "./comparison";
import type { Link } from "./link";
import type { Need } from "./needs";
import { termsOfTurn } from "./record";
import type { Stay } from "./store";
import { findTerm, share, type Term, weightOf } from "./words";

/** A statement that was compared with a fact. */
export type Finding<Kept extends Stay = Stay> = Comparison & {
  sentence: Sentence;
  stay: Kept;
  link: Link;
  /** It has the telling word for word. */
  quotes: boolean;
  holds: "yes" | "maybe" | "no";
};

/** A statement with this share of the question's words, or of the telling's, is about the same event. */
export const SAME_EVENT = 0.3;
/** With half of that, it may be. */
const RELATED = SAME_EVENT / 2;
/** A statement about the telling's event needs only this share of the detail, as memory rewords what it keeps. */
const REWORDED = 0.33;
/** A statement that nothing ties to the telling is in doubt from this share of the detail. */
export const HALF_STATED = 0.45;
/** A holder gives way to one beside it whose shares of detail and topic add up to this much more. */
const MARGIN = 0.4;

export const tieOf = ({ topic, echo }: Comparison): number => Math.max(topic, echo);
export const isFromTelling = ({ link }: Finding): boolean => link === "source" || link === "session";

const TOGETHER = /\b(?:they|both)\b/i;

export function holdsAlone(finding: Finding, need: Need): Finding["holds"] {
  if (finding.quotes && (need.cited || finding.link !== "elsewhere")) return "yes";
  if (need.cited && isFromTelling(finding)) return holdsAligned(finding, need);
  const { detail, topic, link, ambiguous, flawed, someoneElses } = finding;
  if (someoneElses) return "no";
  if (link === "elsewhere") return isToldAgain(finding, need) ? "yes" : "no";
  const isTied = need.words.topic.length === 0 || (link === "later" ? topic : tieOf(finding)) > 0;
  if (detail >= STATED && !flawed && (isTied || !ambiguous)) return "yes";
  return detail >= HALF_STATED && isTied ? "maybe" : "no";
}

/** For a statement from the session of a cited turn. The closer it is to that turn, the less of the detail it must repeat. */
function holdsAligned(finding: Finding, { words }: Need): Finding["holds"] {
  const { detail, hits, echo, ambiguous, flawed, someoneElses, sentence } = finding;
  const tie = tieOf(finding);
  // A summary tells of both speakers in one sentence, whoever it opens with.
  const includesSubject =
    TOGETHER.test(sentence.text) || sentence.terms.some(({ key }) => words.subjects.includes(key));
  if (someoneElses && echo < HALF_STATED && !(includesSubject && tie >= SAME_EVENT)) return "no";
  if (ambiguous && words.topic.length > 0 && tie < SAME_EVENT) return "no";
  if (detail >= STATED && !flawed) return "yes";
  if (detail >= REWORDED && !flawed && tie >= (hits.length > 1 ? SAME_EVENT : HALF_STATED)) return "yes";
  // It keeps another part of a premise's turn. That will do, unless the question plainly asks of the part that it lacks.
  if (words.premise && echo >= SAME_EVENT) return words.premise.bearing < SAME_EVENT ? "yes" : "maybe";
  return detail >= 0.25 && tie >= RELATED ? "maybe" : "no";
}

/** The same detail in another session is the same fact only if it is said of the same thing. */
function isToldAgain({ sentence: { terms }, detail, topic, echo, ambiguous, flawed }: Finding, need: Need): boolean {
  const { words, tellings, cited } = need;
  if (flawed || detail < (cited ? (echo >= HALF_STATED ? HALF_STATED : 0.75) : STATED)) return false;
  const told = flattened(tellings.map(({ turn }) => termsOfTurn(turn)));
  const isSubject = ({ key }: Term): boolean => words.subjects.includes(key);
  const isStranger = (term: Term): boolean =>
    term.kind === "name" &&
    term.start > 0 &&
    !words.mentioned.has(term.key) &&
    !tellings.some(({ sentence }) => findTerm(sentence.terms, term));
  // The telling names the subject and this names only others: where a captain was born does not say which ship is his.
  if (told.some(isSubject) && !terms.some(isSubject) && terms.some(isStranger)) return false;
  // A question that names a date asks of one occasion.
  if (ambiguous || words.topic.some(({ kind }) => kind === "date")) return topic >= (cited ? 0.75 : STATED);
  // It repeats what the fact was told with, so it is about the same thing.
  if (cited && echo >= STATED) return true;
  // A question may ask for a "hobby" that was told as "pottery". Only its words that the telling had can be expected.
  const expected = words.topic.filter((term) => weightOf(term) >= 1 && findTerm(told, term));
  if (expected.length) return share(expected, terms) >= (cited ? STATED : 0.5);
  return topic > 0 || words.topic.length === 0 || (cited && terms.some(isSubject));
}

/** Settles which of the findings hold the fact, now that they can be compared with each other. */
export function holdTogether(findings: readonly Finding[], comparer: Comparer): void {
  joinParts(findings, comparer);
  // Only these can outdo another. With the best first, a store that repeats itself takes a few tries for each finding.
  const rivals = findings
    .filter((one) => one.holds === "yes" || isFromTelling(one))
    .sort((a, b) => b.detail + b.topic - a.detail - a.topic);
  const outdone = findings.filter((one) => one.holds !== "no" && rivals.some((other) => outdoes(other, one)));
  for (const finding of outdone) finding.holds = "no";
  followRewrites(findings);
}

/** A statement with the same detail that takes a holder's place is that holder, reworded. An entry without an id may take any place. */
function followRewrites(findings: readonly Finding[]): void {
  const ended = findings.filter(({ holds, stay }) => holds === "yes" && stay.to !== null);
  for (const { stay: old } of ended) {
    for (const next of findings) {
      const { holds, stay, detail, flawed, someoneElses, ambiguous, topic } = next;
      const replaces = stay.from === old.to && (stay.entry === old.entry || stay.entry?.startsWith(UNNAMED));
      if (holds === "yes" || !replaces || detail < STATED || flawed || someoneElses || (ambiguous && topic === 0))
        continue;
      next.holds = "yes";
      if (stay.to !== null) ended.push(next);
    }
  }
}

/** A long detail may be spread over several statements from the telling. The fullest of them then stands for it. */
function joinParts(findings: readonly Finding[], { words, weigh }: Comparer): void {
  const parts = findings.filter(
    (one) => isFromTelling(one) && !one.someoneElses && !one.flawed && tieOf(one) >= RELATED,
  );
  if (words.isTime || parts.some(({ holds }) => holds === "yes")) return;
  const [fullest] = parts.toSorted((a, b) => b.detail - a.detail);
  const hits = flattened(parts.map((part) => part.hits));
  if (fullest && !fullest.ambiguous && share(words.detail, hits, weigh) >= STATED) fullest.holds = "yes";
}

/** Whether one statement fits so much better than another beside it that the other only looks like the fact. */
function outdoes(better: Finding, other: Finding): boolean {
  if (other.quotes || !overlap(better.stay, other.stay)) return false;
  // A "last week" belongs to the statement that tells of the event best, even if that one has no date.
  const fitOf = ({ topic, echo }: Finding): number => topic + echo;
  if (other.ambiguous && isFromTelling(better) && !better.someoneElses && fitOf(better) > 2 * fitOf(other)) return true;
  if (better.holds !== "yes") return false;
  const lead = better.detail + better.topic - other.detail - other.topic;
  const isFuller = other.detail < STATED && better.detail > other.detail + 0.25;
  return other.holds === "maybe" || lead > (isFuller ? 0 : MARGIN);
}

const overlap = (a: Stay, b: Stay): boolean =>
  (a.from ?? -Infinity) < (b.to ?? Infinity) && (b.from ?? -Infinity) < (a.to ?? Infinity);
