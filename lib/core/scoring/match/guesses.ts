import { itemsOf, type Span } from "@/lib/core/language/lists";
import { implies } from "@/lib/core/language/related";
import type { Term } from "@/lib/core/language/terms";
import { isWithin, sentencesIn, textAt } from "./clauses";

const SHORTEST_TRANSCRIPT = 400;
const FIRST_PERSON = /\b(?:I|[Mm]y|me|[Ww]e|our)\b/g;
const CHARACTERS_A_PRONOUN = 220;

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Whether a text is a conversation pasted in: people speak of themselves in it, and exclaim or ask. */
export function isTranscript(text: string): boolean {
  if (text.length < SHORTEST_TRANSCRIPT) return false;
  if (countOf(/(?:^|\n|")\W{0,3}(?:user|assistant)(?:\W{0,2}:|",)/gi, text) >= 4) return true;
  const pronouns = countOf(FIRST_PERSON, text);
  if (pronouns < 3) return false;
  const speakers = text.match(/(?<=^|\n|[.!?\]] )\p{Lu}\p{L}{1,20}(?=: )/gu) ?? [];
  const takeTurns = speakers.length >= 6 && new Set(speakers).size <= speakers.length / 3;
  return takeTurns || (pronouns >= text.length / CHARACTERS_A_PRONOUN && countOf(/[!?]/g, text) >= 4);
}

const OR =
  /^["”'*]{0,3},? ?(?:or|\/) ?(?:(?:maybe|perhaps|possibly|else|an?|the|in|at|on|to|his|her|their) ){0,3}["“'*]{0,3}$/i;
const MAYBE = /\b(?:maybe|perhaps|possibly|(?:could|might|may) (?:also )?(?:be|have been)|alternatively|or)\b/gi;

/** Whether only "or" and the like stand between two spans. */
export const areAlternatives = (text: string, one: Span, other: Span): boolean =>
  other.start - one.end < 30 && OR.test(text.slice(one.end, other.start));

/** The other candidate in "Riga or Tartu". None if the gold is also stated outright, or the two mean much the same. */
export function rivalOf(text: string, said: readonly Term[], hits: ReadonlySet<Term>): Term | undefined {
  let rival: Term | undefined;
  for (let first = 0; first < said.length; first++) {
    let last = first;
    const [opening, before] = [said[first], said[first - 1]];
    if (!opening || !hits.has(opening)) continue;
    while (hits.has(said[last + 1] ?? opening) && last + 1 < said.length) last++;
    const [closing = opening, after] = [said[last], said[last + 1]];
    const other =
      before && areAlternatives(text, before, opening)
        ? before
        : after && areAlternatives(text, closing, after) && after;
    if (!other || implies(other.key, opening.key) || implies(other.key, closing.key)) return undefined;
    rival ??= other;
    first = last;
  }
  return rival;
}

/** Extra items are fine, up to so many for each that is asked for, and so many more. */
const SPARE_FOR_EACH = 2;
const SPARE = 2;
const MOST_MAYBES = 2;
const LONGEST_ENTRY = 30;

/**
 * Whether the gold is only one entry in a long list of candidates. A sentence that `isProse` tells of something, and
 * has commas for other reasons, so only its short entries count, and it may have more of them.
 */
export function listsGuesses(
  text: string,
  hits: readonly Span[],
  wanted: number,
  isProse: (opening: Span) => boolean,
): boolean {
  const most = wanted * SPARE_FOR_EACH + SPARE;
  if (countOf(/[,;\n.]| or | and /g, text) < MOST_MAYBES) return false;
  const sentences = sentencesIn(text).map((span) => {
    const entries = itemsOf(textAt(text, span));
    const opening = { start: span.start, end: span.start + (entries[0]?.end ?? 0) };
    return { span, entries, isProse: isProse(opening), holds: hits.some((hit) => isWithin(hit, span)) };
  });
  const holding = sentences.filter(({ holds }) => holds);
  const isTentative = holding.every(({ span }) => countOf(MAYBE, textAt(text, span)) > 0);
  if (isTentative && countOf(MAYBE, text) >= MOST_MAYBES + wanted) return true;
  if (!sentences[0]?.isProse)
    return sentences.flatMap(({ entries, isProse }) => (isProse ? entries.slice(1) : entries)).length > most;
  const short = (entries: Span[]): number => entries.filter(({ start, end }) => end - start <= LONGEST_ENTRY).length;
  return holding.every(({ entries }) => short(entries) > most + SPARE);
}
