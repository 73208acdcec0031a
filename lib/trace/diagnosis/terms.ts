import { type Days, datesIn } from "./dates";
import { FUNCTION_WORDS, NUMBER_WORDS, PLAIN_WORDS, RELATIONS, SAME_WORDS } from "./lexicon";

const stem = (word: string): string => word.replace(/(?<=...)(ing|ed|es|s|e)$/, "");

/** A word, number or date that bears meaning. Two ways to write the same one have the same `key`. */
export type Term = {
  key: string;
  kind: "word" | "name" | "number" | "date";
  start: number;
  end: number;
  days?: Days;
  /** A date that only says when the text was written. */
  stamp?: boolean;
};

export const DATE_KEY = "#date";

/** Chinese and Japanese put no spaces between words, so each of their characters counts as one. */
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";
const TOKEN = new RegExp(
  `\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:st|nd|rd|th)?|${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}])+`,
  "gu",
);
const ASCII_TOKEN = /[A-Za-z]+|\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th)?/g;
const BEYOND_ASCII = /[^ -~\s‐-‧]/;

export function fold(text: string): string {
  const lower = text.toLowerCase();
  return BEYOND_ASCII.test(lower) ? lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : lower;
}

const STANDS_FOR = new Map(SAME_WORDS.flatMap(([first = "", ...rest]) => rest.map((word) => [word, first])));
const keys = new Map<string, string>();
const KEYS_KEPT = 200_000;

/** Empty for a function word. */
export function keyOf(word: string): string {
  let key = keys.get(word);
  if (key !== undefined) return key;
  const plain = fold(word);
  const number = /^\d/.test(word) ? word.replace(/,|^0+(?=\d)|\D+$/g, "") : NUMBER_WORDS.get(plain);
  if (number !== undefined) key = String(number).replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  else
    key = FUNCTION_WORDS.has(plain)
      ? ""
      : stem(STANDS_FOR.get(plain) ?? STANDS_FOR.get(plain.replace(/s$/, "")) ?? plain);
  if (keys.size >= KEYS_KEPT) keys.clear();
  // A slice of a long text would keep all of it alive, and a joined copy does not.
  keys.set([...word].join(""), key);
  return key;
}

export const PLAIN_KEYS = new Set(PLAIN_WORDS.map(keyOf));
export const RELATION_KEYS = new Set(RELATIONS.map(keyOf));
const FORMS = new Map(SAME_WORDS.map((group) => [keyOf(group[0] ?? ""), group]));

/** One of these stands in any folded text that has the term, which rules out most texts unread. Null if none need. */
export function stubsOf({ key, kind }: Term): string[] | null {
  if (kind === "number" || kind === "date") return null;
  return [key.slice(0, Math.min(5, Math.max(2, key.length - 1))), ...(FORMS.get(key) ?? [])];
}

export function wordsIn(text: string): string[] {
  return text.match(BEYOND_ASCII.test(text) ? TOKEN : ASCII_TOKEN) ?? [];
}

const isNumber = (key: string): boolean => key.charCodeAt(0) <= 57;

export function termsOf(text: string, today?: () => number | null): Term[] {
  const terms: Term[] = [];
  const dates = datesIn(text, today);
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
      const stamp = isDated && !date.relative && days.from === days.to && days.from === today?.();
      if (date.start === start) terms.push({ key: DATE_KEY, kind: "date", start, end: date.end, days, stamp });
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
