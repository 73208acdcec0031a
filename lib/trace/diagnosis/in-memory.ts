import { covers, joined, type Remembered, type Stay } from "./history";
import { isOnTopic, type Match, passageOf } from "./match";
import type { Sought } from "./sought";
import type { Passage, Span } from "./types";

/** A time that a sentence which states a fact, or may do, spent in memory. */
export type Holding = Stay & { match: Match<Remembered> };

const overlap = (a: Span, b: Span): boolean => covers(a, b.from) || covers(b, a.from);

/**
 * Those times of the matching sentences that are this fact's, with the best match first. The same value may be another
 * fact's (a blue car, and not a favourite colour), so where the question's words are absent, timing decides.
 */
export function holdingsOf(matches: readonly Match<Remembered>[], sought: Sought, told: number | null): Holding[] {
  const all = matches
    .flatMap((match) => match.item.stays.map((stay) => ({ ...stay, match })))
    // What was gone before the telling is an earlier time that the value was true.
    .filter(({ to }) => told === null || to === null || to > told);
  const onTopic = joined(all.filter(({ match }) => match.sure && match.context > 0));
  const isName = sought.value.some(({ kind }) => kind === "name");
  const storedWhenTold = all.some(({ from, match }) => from === told && match.sure);

  const isFact = (holding: Holding): boolean => {
    const { from, match } = holding;
    const isEarlier = told !== null && from < told;
    if (!match.sure) return !isEarlier && isOnTopic(sought, match);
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
