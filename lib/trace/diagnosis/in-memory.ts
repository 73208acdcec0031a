import { covers, joined, type Remembered, type Stay } from "./history";
import { isOnTopic, type Match, matchesIn, passageOf, type Search } from "./match";
import type { EpisodeRecord } from "./record";
import type { Sought } from "./sought";
import type { Passage, Span } from "./types";

/** A time that a sentence which states a fact, or may do, spent in memory. */
export type Holding = Stay & { match: Match<Remembered> };

const overlap = (a: Span, b: Span): boolean => covers(a, b.from) || covers(b, a.from);

/** The fact's times in memory, with the best match first. */
export function holdingsOf(sought: Sought, told: number | null, record: EpisodeRecord, search: Search): Holding[] {
  const all = matchesIn(record.memory, sought, search)
    .flatMap((match) => match.item.stays.map((stay) => ({ ...stay, match })))
    // What was gone before the telling is an earlier time that the value was true.
    .filter(({ to }) => told === null || to === null || to > told);
  const onTopic = joined(all.filter(({ match }) => match.sure && match.context > 0));
  const isName = sought.value.some(({ kind }) => kind === "name");
  const storedWhenTold = all.some(({ from, match }) => from === told && match.sure);
  const entriesOnTopic = new Set(all.flatMap(({ entry, match }) => (match.sure && match.context > 0 ? entry : [])));
  return all.filter((holding) => {
    const { from, entry, match } = holding;
    if (from === told && match.sure) return match.context > 0 || isName || !onTopic.some((span) => span.from === from);
    if (match.context > 0 || sought.context.length === 0)
      return isOnTopic(sought, match) && (match.sure || !storedWhenTold || from >= (told ?? from));
    // With none of the question's words, the value may be another fact's: a blue car, and not a favourite colour.
    if (!match.sure || (told !== null && from < told)) return false;
    if (onTopic.some((span) => overlap(span, holding))) return isName;
    return isOnTopic(sought, match) || entriesOnTopic.has(entry);
  });
}

export function passageInMemory({ match, entry, from }: Holding): Passage {
  return passageOf(match, { source: "memory", step: from, entry });
}

export const heldSpans = (holdings: readonly Holding[]): Span[] => joined(holdings.filter(({ match }) => match.sure));
