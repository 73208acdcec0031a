// A key is the form that all ways to write a word or a number share.
import { lemmaOf } from "./lemmas";
import { FUNCTION_WORDS } from "./lexicon";
import { NUMBER_WORDS } from "./numbers";
import { stem } from "./porter";

/** Typographic dashes and quotation marks do not count, since folding leaves them as they are. */
export const BEYOND_ASCII = /[\u0080-\u200f\u2028-\uffff]/;

export function fold(text: string): string {
  const lower = text.toLowerCase();
  return BEYOND_ASCII.test(lower) ? lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : lower;
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isAsciiLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
export const isNumber = (word: string): boolean => isDigit(word.charCodeAt(0));

/** A slice of a long text would keep all of it alive, and a copy does not. */
export const copyOf = (text: string): string => ` ${text}`.slice(1);

const keys = new Map<string, string>();
const KEYS_KEPT = 50_000;

/** Empty for a function word. */
export function keyOf(word: string): string {
  // "07:00" is 7, "1,250.50" is 1250.5 and "3rd" is 3.
  if (isNumber(word)) return word.replace(/^0+(?=\d)|,|[:.]0+$|(?<=\.\d{0,8}[1-9])0+$|[a-z]+$/g, "");
  let key = keys.get(word);
  if (key !== undefined) return key;
  const copy = copyOf(word);
  const plain = fold(copy);
  key = FUNCTION_WORDS.has(plain) ? "" : String(NUMBER_WORDS.get(plain) ?? stem(lemmaOf(plain)));
  if (keys.size >= KEYS_KEPT) keys.clear();
  keys.set(copy, key);
  return key;
}

/** At five bits a letter, a number holds a word of this length exactly. */
const LONGEST_CODED = 10;
const SLOT_BITS = 15;
const codesInSlots = new Float64Array(2 ** SLOT_BITS);
const keysInSlots: string[] = new Array(2 ** SLOT_BITS).fill("");

/**
 * The key of a word of ASCII letters, where it stands in a text. Scoring asks this millions of times, so a recent word is
 * known by the number that its letters spell. That takes a quarter of the time of cutting it out and looking it up.
 */
export function keyOfLetters(text: string, start: number, end: number): string {
  if (end - start > LONGEST_CODED) return keyOf(text.slice(start, end));
  let code = 0;
  let hash = 0;
  for (let at = start; at < end; at++) {
    const letter = text.charCodeAt(at) & 31;
    code = code * 32 + letter;
    hash = Math.imul(hash + letter, 0x9e3779b1);
  }
  const slot = hash >>> (32 - SLOT_BITS);
  if (codesInSlots[slot] !== code) {
    codesInSlots[slot] = code;
    keysInSlots[slot] = keyOf(text.slice(start, end));
  }
  return keysInSlots[slot] ?? "";
}
