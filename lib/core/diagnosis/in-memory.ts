import { type Term, termsOf } from "@/lib/core/language/terms";
import { covers, joined, type Remembered, type Stay } from "./history";
import { coverage, isOnTopic, type Match, passageOf, STATED } from "./match";
import type { Need } from "./needs";
import type { EpisodeRecord } from "./record";
import { sameTerm, weightOf } from "./sought";
import type { Passage, Span } from "./types";

/** A time that a sentence which states a fact, or may do, spent in memory. */
export type Holding = Stay & { match: Match<Remembered> };

type Sighting = Pick<Need, "sought" | "told" | "telling" | "toldOfAnother">;

/** Whether a sentence has most of the words that the fact was told with. */
function echoesOf({ sought, telling }: Sighting): (match: Match<Remembered>) => boolean {
  let words: Term[] | undefined;
  return ({ item }) => {
    words ??= termsOf(telling?.text ?? "").filter((term) => !sought.value.some((own) => sameTerm(term, own)));
    return coverage(words, item.sentence.terms, weightOf).share >= STATED;
  };
}

/** Whether it was stored from another session, in which the value came up about something else. */
function isFromOtherTelling({ from, match }: Holding, need: Sighting, record: EpisodeRecord): boolean {
  const { sought, told } = need;
  if (told === null || from === told || sought.context.length === 0) return false;
  const onTopic = sought.topic.length
    ? coverage(sought.topic, match.item.sentence.terms, weightOf).share >= STATED
    : match.context > 0 && !isOfOtherThings(match, need);
  return (
    !onTopic &&
    record
      .transcript(from)
      .items.some(({ sentence }) => coverage(sought.value, sentence.terms, weightOf).share >= STATED)
  );
}

/** The telling names the fact's subject, and the sentence names only others: "Captain Hale was born in Leeds" of Hale's ship. */
function isOfOtherThings({ item: { sentence } }: Match<Remembered>, { sought, telling }: Sighting): boolean {
  const namesSubject = (terms: readonly Term[]): boolean => terms.some(({ key }) => sought.subjects.includes(key));
  const told = termsOf(telling?.text ?? "");
  const isStranger = (term: Term): boolean =>
    term.kind === "name" &&
    term.start > 0 &&
    !sought.mentioned.has(term.key) &&
    !told.some((other) => sameTerm(other, term));
  return namesSubject(told) && !namesSubject(sentence.terms) && sentence.terms.some(isStranger);
}

const overlap = (a: Span, b: Span): boolean => covers(a, b.from) || covers(b, a.from);

/**
 * Those times of the matching sentences that are this fact's, with the best match first. The same value may be another
 * fact's (a blue car, and not a favourite colour), so where the question's words are absent, timing decides.
 */
export function holdingsOf(matches: readonly Match<Remembered>[], need: Sighting, record: EpisodeRecord): Holding[] {
  const { sought, told } = need;
  const echoes = echoesOf(need);
  const all = matches
    .filter((match) => !match.anothers || (echoes(match) && need.toldOfAnother))
    .flatMap((match) => match.item.stays.map(({ from, to, entry, pinned }) => ({ from, to, entry, pinned, match })))
    // What was gone before the telling is an earlier time that the value was true.
    .filter(({ to }) => told === null || to === null || to > told)
    .filter((holding) => !isFromOtherTelling(holding, need, record) || echoes(holding.match));
  const onTopic = joined(all.filter(({ match }) => match.sure && match.context > 0));
  const isName = sought.value.some(({ kind }) => kind === "name");
  const storedWhenTold = all.some(({ from, match }) => from === told && match.sure);

  const isFact = (holding: Holding): boolean => {
    const { from, match } = holding;
    const isEarlier = told !== null && from < told;
    if (!match.sure) return !isEarlier && isOnTopic(sought, match);
    if (match.anothers) return true;
    if (isEarlier && isOfOtherThings(match, need)) return false;
    if (match.stamped) return isOnTopic(sought, match);
    if (match.context > 0) return from === told || isOnTopic(sought, match);
    if (sought.context.length === 0) return !(isEarlier && storedWhenTold);
    if (isEarlier) return false;
    if (onTopic.some((span) => (from === told ? span.from === from : overlap(span, holding)))) return isName;
    return from === told || isOnTopic(sought, match);
  };
  const facts = new Set(all.filter(isFact));
  // A sentence with the same value that takes the fact's place is the fact reworded.
  const ends = new Set([...facts].flatMap(({ to, match }) => (match.sure ? to : [])));
  for (const holding of all.toSorted((a, b) => a.from - b.from)) {
    if (!holding.match.sure || holding.match.stamped || !ends.has(holding.from)) continue;
    facts.add(holding);
    ends.add(holding.to);
  }
  return all.filter((holding) => facts.has(holding));
}

export function passageInMemory({ match, entry, from }: Holding): Passage {
  return passageOf(match, { source: "memory", step: from, entry });
}

export const heldSpans = (holdings: readonly Holding[]): Span[] => joined(holdings.filter(({ match }) => match.sure));
