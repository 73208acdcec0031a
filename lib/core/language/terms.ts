import { type DateMention, type Days, datesIn, isStamp } from "./dates";
import { isNumber, keyOf } from "./keys";
import { PLAIN_WORDS, RELATIONS } from "./lexicon";
import { NUMBER_WORDS } from "./numbers";
import { plainlyTyped } from "./typography";
import { WordReader } from "./word-reader";

/** A word, number or date that bears meaning. Two ways to write the same one have the same `key`. */
export type Term = {
  key: string;
  kind: "word" | "name" | "number" | "date";
  start: number;
  end: number;
  days?: Days;
  /** For a bare year, which may also be an amount. */
  digits?: string;
  /** A timestamp dates what its text tells of, unless the text says "yesterday" or the like. */
  stamp?: "stands" | "overruled";
};

const DATE_KEY = "#date";

export const isFigure = ({ kind }: Term): boolean => kind === "number" || kind === "date";

export const PLAIN_KEYS = new Set(PLAIN_WORDS.map(keyOf));
export const RELATION_KEYS = new Set(RELATIONS.map(keyOf));

export function termsOf(text: string, today?: () => number | null): Term[] {
  const plain = plainlyTyped(text);
  return termsAround(datesIn(plain, today), plain);
}

/** The same, with dates read as ordinary words and numbers. It is several times as quick. */
export const undatedTermsOf = (text: string): Term[] => termsAround([], text);

function termsAround(dates: readonly DateMention[], text: string): Term[] {
  const terms: Term[] = [];
  const isDated = dates.some(({ relative }) => relative);
  let nextDate = 0;
  let date = dates.at(0);
  for (const word = new WordReader(text); word.next(); ) {
    const { key, start, end } = word;
    while (date && date.end <= start) date = dates.at(++nextDate);
    if (date?.days && date.start <= start) {
      const { days } = date;
      if (date.start === start) {
        const stamp = isStamp(text, date) ? (isDated ? "overruled" : "stands") : undefined;
        const digits = date.end === end && isNumber(text.charAt(start)) ? text.slice(start, end) : undefined;
        terms.push({ key: DATE_KEY, kind: "date", start, end: date.end, days, stamp, digits });
      }
      if (!date.relative) continue;
    }
    if (!key) continue;
    if (!isNumber(key)) terms.push({ key, kind: word.hasCapital ? "name" : "word", start, end });
    else if (!joinNumber(terms.at(-1), text, text.slice(start, end), start))
      terms.push({ key, kind: "number", start, end });
  }
  return terms;
}

/** Adds the second word of "twenty-five" or "3 thousand" to the first. */
function joinNumber(last: Term | undefined, text: string, word: string, start: number): boolean {
  const value = NUMBER_WORDS.get(word.toLowerCase());
  if (last?.kind !== "number" || !value || !/^(?:[ -]| and )$/.test(text.slice(last.end, start))) return false;
  const before = Number(last.key);
  const room = value < 10 ? 10 : 100;
  if (value < 100 && (before < 20 || before % room !== 0)) return false;
  last.key = String(value < 100 ? before + value : before * value);
  last.end = start + word.length;
  return true;
}
