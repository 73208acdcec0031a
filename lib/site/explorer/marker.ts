import { type Diagnosis, findWords, type Mark, type Passage } from "@/lib/core/diagnosis";

/** Finds what is to be highlighted in a text. The marks are in order. */
export type Marker = (text: string) => Mark[];

export type Wanted = { diagnosis?: Diagnosis | null; follow?: string; find?: string };

const MOST_MARKS = 200;
/** Matching word forms is slow, so one marker reads only this much that way. Exact matches have no limit. */
const WORDS_BUDGET = 60_000;
const MOST_OF_PHRASE = 0.6;

export const patternOf = (text: string, flags = "i"): RegExp =>
  new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), flags);

function exactly(wanted: string, flags = "gi"): Marker {
  const pattern = patternOf(wanted, flags);
  return (text) => {
    const marks: Mark[] = [];
    for (const { index, 0: found } of text.matchAll(pattern))
      if (marks.push([index, index + found.length]) >= MOST_MARKS) break;
    return marks;
  };
}

function quoting({ text: quoted, marks }: Passage): Marker {
  return (text) => {
    const at = text.indexOf(quoted);
    return at < 0 ? [] : marks.map(([start, end]) => [at + start, at + end]);
  };
}

/** The letters of the marked words, of which a repeated one counts once. */
const lengthOf = (marks: Mark[], text: string): number =>
  [...new Set(marks.map((mark) => text.slice(...mark).toLowerCase()))].join("").length;

/** A phrase's words in any form, but only in sentences that have most of them. */
function rewording(phrase: string): Marker {
  const enough = MOST_OF_PHRASE * lengthOf(findWords(phrase, phrase), phrase);
  let budget = WORDS_BUDGET;
  const search: Marker = (text) => {
    const read = text.slice(0, budget);
    budget -= read.length;
    const marks = read ? findWords(phrase, read) : [];
    if (lengthOf(marks, read) < enough) return [];
    return [...read.matchAll(/.+?(?:[.!?](?=\s)|$)/gm)].flatMap(({ index, 0: sentence }) => {
      const inside = marks.filter(([start]) => start >= index && start < index + sentence.length);
      return lengthOf(inside, read) < enough ? [] : inside;
    });
  };
  const known = new Map<string, Mark[]>();
  return (text) => known.get(text) ?? (budget > 0 ? known.set(text, search(text)).get(text) : null) ?? [];
}

/** A harness names a probed fact "attribute: value", and only the value is ever said. */
export const probedValue = (fact: string): string => fact.replace(/^[^:]+: (?=\S)/, "");

/** "US" is not the "us" in "just". */
const isAcronym = (phrase: string): boolean => /^\p{Lu}{2,3}$/u.test(phrase);

/** What is searched for or followed, or else the passages that a task's diagnosis rests on. */
export function markerOf({ diagnosis, follow, find }: Wanted): Marker {
  if (find) return exactly(find);
  const markers = follow
    ? [exactly(follow, isAcronym(follow) ? "g" : "gi"), rewording(follow)]
    : (diagnosis?.facts ?? []).flatMap(({ origin, text, telling, passage }) =>
        origin === "probe"
          ? rewording(probedValue(text))
          : [telling, passage].flatMap((found) => (found ? quoting(found) : [])),
      );
  return (text) => {
    const marks: Mark[] = [];
    for (const marker of markers) marks.push(...marker(text));
    return marks.length > 1 ? marks.sort(([a], [b]) => a - b) : marks;
  };
}
