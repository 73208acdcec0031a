import { flattened } from "@/lib/core/flattened";
import type { Sentence } from "@/lib/core/language/sentences";
import { isSameTerm, type Term } from "./words";

const UNITS = [
  /yesterday|tomorrow|night|weekend|week|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)?day/,
  // These are times only after such a word.
  /(?<=(?:last|past|this|next) )(?:summer|winter|spring|autumn|fall|mon|tue|wed|thur?|fri|sat|sun)/,
  /(?<=on the )\d\d?(?:st|nd|rd|th)/,
];
const UNIT = new RegExp(`\\b(?:${UNITS.map(({ source }) => source).join("|")})(?=s?\\b)`, "gi");
const SHIFTED = /\b(?:before|after|ago|since)\b/i;

const isDate = ({ kind }: Term): boolean => kind === "date";
/** The words of time in a text. Reported speech turns "yesterday" into "the day before". */
function unitsIn(text: string): string[] {
  const direct = text
    .toLowerCase()
    .replace(/day before|previous day/g, "yesterday")
    .replace(/(?:next|following) day/g, "tomorrow");
  return direct.match(UNIT) ?? [];
}

/** Whether a fact is a time: a date and little else, or any answer with a date in it to a question of "when". */
export function isTime(question: string, detail: readonly Term[]): boolean {
  const rest = detail.filter((term) => !isDate(term));
  if (rest.length === detail.length) return false;
  return (
    /^\W*when\b/i.test(question) || (rest.length < 3 && rest.every(({ kind, start }) => kind !== "name" || start === 0))
  );
}

export const tellsTime = ({ text, terms }: Sentence): boolean => unitsIn(text).length > 0 || terms.some(isDate);

/** The terms of a sentence that say when something happened. */
export function timeTermsOf({ text, terms }: Sentence): Term[] {
  const units = [...text.matchAll(UNIT)].map(({ index }) => index);
  return terms.filter((term) => isDate(term) || units.includes(term.start));
}

/**
 * How a sentence of memory gives the time of an event. It may state the date. It may also imply it: by its timestamp,
 * by a "last week" that counts from there, or by the same words of time as the telling had.
 */
export function timeGivenBy(
  sentence: Sentence,
  words: { text: string; detail: readonly Term[] },
  tellings: readonly Sentence[],
): "stated" | "implied" | null {
  const today = sentence.today();
  const wanted = words.detail.filter(isDate);
  const right = flattened([wanted, ...tellings.map(({ figures }) => figures.filter(isDate))]);
  const dates = sentence.terms.filter((term) => isDate(term) && !term.stamp);
  const given = dates.find((date) => right.some((one) => isSameTerm(date, one)));
  if (given) {
    const isWritten = /\d/.test(sentence.text.slice(given.start, given.end));
    return isWritten && given.days?.from !== today ? "stated" : "implied";
  }
  if (today === null) return null;
  const sameDay = tellings.filter((telling) => telling.today() === today);
  const units = sameDay.length ? unitsIn(sentence.text) : [];
  if (units.length && sameDay.some(({ text }) => unitsIn(text).some((unit) => units.includes(unit)))) return "implied";
  const isOwnDay = wanted.some((date) => isSameTerm({ ...date, days: { from: today, to: today } }, date));
  return isOwnDay && !SHIFTED.test(words.text) && (dates.length === 0 || sameDay.length > 0) ? "implied" : null;
}
