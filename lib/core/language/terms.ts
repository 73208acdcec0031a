import { type DateMention, type Days, datesIn, isStamp } from "./dates";
import { FORMS_OF_LEMMA, lemmaOf } from "./lemmas";
import { FUNCTION_WORDS, PLAIN_WORDS, RELATIONS, UNSPACED } from "./lexicon";
import { NUMBER_WORDS } from "./numbers";
import { stem } from "./porter";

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

const TOKEN = new RegExp(
  `\\d\\d?:\\d\\d|\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:st|nd|rd|th)?|[€$£%]|${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}])+`,
  "gu",
);
const ASCII_TOKEN = /[A-Za-z]+|[$%]|\d\d?:\d\d|\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th)?/g;
const BEYOND_ASCII = /[^ -~\s‐-‧]/;

export function fold(text: string): string {
  const lower = text.toLowerCase();
  return BEYOND_ASCII.test(lower) ? lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : lower;
}

const isNumber = (word: string): boolean => word.charCodeAt(0) >= 48 && word.charCodeAt(0) <= 57;

/** A slice of a long text would keep all of it alive, and a copy does not. */
const copyOf = (text: string): string => ` ${text}`.slice(1);

const keys = new Map<string, string>();
const KEYS_KEPT = 50_000;

/** Empty for a function word. */
export function keyOf(word: string): string {
  // "07:00" is 7, "1,250.50" is 1250.5 and "3rd" is 3.
  if (isNumber(word)) return word.replace(/^0+(?=\d)|,|[:.]0+$|(?<=\.\d{0,8}[1-9])0+$|[a-z]+$/g, "");
  let key = keys.get(word);
  if (key !== undefined) return key;
  const plain = fold(word);
  key = FUNCTION_WORDS.has(plain) ? "" : String(NUMBER_WORDS.get(plain) ?? stem(lemmaOf(plain)));
  if (keys.size >= KEYS_KEPT) keys.clear();
  keys.set(copyOf(word), key);
  return key;
}

export const PLAIN_KEYS = new Set(PLAIN_WORDS.map(keyOf));
export const RELATION_KEYS = new Set(RELATIONS.map(keyOf));
const FORMS = new Map([...FORMS_OF_LEMMA].map(([lemma, forms]) => [keyOf(lemma), forms]));
for (const [word, value] of NUMBER_WORDS) FORMS.set(String(value), [...(FORMS.get(String(value)) ?? []), word]);

const isLetter = (code: number): boolean => code >= 97 && code <= 122;
const isInNumber = (code: number): boolean => (code >= 48 && code <= 57) || code === 44 || code === 46 || code === 58;

/**
 * Where a folded text has a word with this key, in order. Only words that look like one of its forms are read, and the
 * search ends once `enough` are found.
 */
export function positionsOf(folded: string, key: string, enough = Infinity): number[] {
  // Stemming changes at most the last two letters that it keeps, and commas leave a number's last three digits alone.
  const stub = isNumber(key)
    ? (key.split(/[.:]/)[0] ?? "").slice(-3)
    : key.slice(0, Math.max(key.length > 3 ? 3 : 2, key.length - 2));
  const isForeign = BEYOND_ASCII.test(key);
  const positions: number[] = [];
  for (const form of [isForeign ? key : stub, ...(FORMS.get(key) ?? [])]) {
    const inWord = isNumber(form) ? isInNumber : isLetter;
    const isSign = isForeign || !inWord(form.charCodeAt(0));
    for (let at = folded.indexOf(form); at >= 0 && positions.length < enough; ) {
      let [start, end] = [at, at + form.length];
      while (!isSign && inWord(folded.charCodeAt(start - 1))) start--;
      while (!isSign && inWord(folded.charCodeAt(end))) end++;
      const isFound = isNumber(form)
        ? wordsIn(folded.slice(start, end)).some((word) => keyOf(word) === key)
        : isSign || (start === at && keyOf(folded.slice(start, end)) === key);
      if (isFound) positions.push(at);
      at = folded.indexOf(form, end);
    }
  }
  return positions.sort((a, b) => a - b);
}

export function wordsIn(text: string): string[] {
  return text.match(BEYOND_ASCII.test(text) ? TOKEN : ASCII_TOKEN) ?? [];
}

const read = new Map<string, Term[]>();
const TEXTS_KEPT = 2000;
const LONGEST_KEPT = 500;

/** A sentence of memory comes back in task after task, so the terms of recent texts are shared. Never change them. */
export function termsOf(text: string, today?: () => number | null): Term[] {
  const known = read.get(text);
  if (known) return known;
  const dates = datesIn(text, today);
  const terms = termsAround(dates, text);
  if (text.length > LONGEST_KEPT || dates.some(({ relative }) => relative)) return terms;
  if (read.size >= TEXTS_KEPT) read.clear();
  read.set(copyOf(text), terms);
  return terms;
}

/** The same, with dates read as ordinary words and numbers. It is several times as quick. */
export const undatedTermsOf = (text: string): Term[] => termsAround([], text);

function termsAround(dates: readonly DateMention[], text: string): Term[] {
  const terms: Term[] = [];
  const isDated = dates.some(({ relative }) => relative);
  let end = 0;
  let nextDate = 0;
  for (const word of wordsIn(text)) {
    const start = text.indexOf(word, end);
    end = start + word.length;
    while ((dates[nextDate]?.end ?? Infinity) <= start) nextDate++;
    const date = dates[nextDate];
    if (date?.days && date.start <= start) {
      const { days } = date;
      if (date.start === start) {
        const stamp = isStamp(text, date) ? (isDated ? "overruled" : "stands") : undefined;
        const digits = date.end === end && /^\d/.test(word) ? word : undefined;
        terms.push({ key: DATE_KEY, kind: "date", start, end: date.end, days, stamp, digits });
      }
      if (!date.relative) continue;
    }
    const key = keyOf(word);
    if (!key) continue;
    if (!isNumber(key)) terms.push({ key, kind: word[0] === word[0]?.toLowerCase() ? "word" : "name", start, end });
    else if (!joinNumber(terms.at(-1), text, word, start)) terms.push({ key, kind: "number", start, end });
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
