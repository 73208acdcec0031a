import { textOf } from "@/lib/core/bundle";
import { UNSPACED } from "./lexicon";

export const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** Python's `\b` knows every script's letters and JavaScript's does not: it would find an article in "Téa". */
export function wholeWords(pattern: string, flags = "g"): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])(?:${pattern})(?![\\p{L}\\p{N}_])`, `u${flags}`);
}

const ARTICLES = wholeWords("a|an|the");

export function splitWords(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

const UNBROKEN = /\S+/g;

/** How many `splitWords` would give, up to `most`. */
export function countWords(text: string, most = Infinity): number {
  let count = 0;
  for (UNBROKEN.lastIndex = 0; count < most && UNBROKEN.test(text); ) count++;
  return count;
}

/** Lower-case, delete ASCII punctuation, drop a, an and the, and split on white space. */
export function normalWords(value: unknown): string[] {
  return splitWords(textOf(value).toLowerCase().replace(ASCII_PUNCTUATION, "").replace(ARTICLES, " "));
}

export function normalText(value: unknown): string {
  return normalWords(value).join(" ");
}

/** How many words two lists share, counting repeats. */
export function overlap(said: readonly string[], wanted: readonly string[]): number {
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let common = 0;
  for (const word of said) {
    const count = left.get(word);
    if (!count) continue;
    left.set(word, count - 1);
    common++;
  }
  return common;
}

export function wordF1(said: readonly string[], wanted: readonly string[]): number {
  const common = overlap(said, wanted);
  return common && (2 * common) / (said.length + wanted.length);
}

const WORD = new RegExp(`${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])+`, "gu");

const spaced = (text: string): string => ` ${(text.normalize().toLowerCase().match(WORD) ?? []).join(" ")} `;

/** Those of the phrases that stand in a text as whole words, in any letter case and whatever separates the words. */
export function phrasesSaid(text: string, phrases: readonly string[]): string[] {
  const said = spaced(text);
  return phrases.filter((phrase) => {
    const wanted = spaced(phrase);
    return wanted.trim() ? said.includes(wanted) : phrase !== "" && text.includes(phrase);
  });
}
