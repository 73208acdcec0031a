import { BEYOND_ASCII, isAsciiLetter, isDigit, isNumber, keyOf, keyOfLetters } from "./keys";
import { FORMS_OF_LEMMA } from "./lemmas";
import { NUMBER_WORDS } from "./numbers";
import { keysIn } from "./word-reader";

const FORMS = new Map([...FORMS_OF_LEMMA].map(([lemma, forms]) => [keyOf(lemma), forms]));
for (const [word, value] of NUMBER_WORDS) FORMS.set(String(value), [...(FORMS.get(String(value)) ?? []), word]);

const isInNumber = (code: number): boolean => isDigit(code) || code === 44 || code === 46 || code === 58;

/** What every regular form of a key starts with, or for a number, holds. */
function stubOf(key: string): string {
  // Stemming changes at most the last two letters that it keeps, and commas leave a number's last three digits alone.
  if (isNumber(key)) return (key.split(/[.:]/)[0] ?? "").slice(-3);
  return key.slice(0, Math.max(key.length > 3 ? 3 : 2, key.length - 2));
}

/**
 * Where a folded text has a word with this key, in order. Only words that look like one of its forms are read, and the
 * search ends once `enough` are found.
 */
export function positionsOf(folded: string, key: string, enough = Infinity): number[] {
  const isForeign = BEYOND_ASCII.test(key);
  const positions: number[] = [];
  const seek = (form: string): void => {
    const isFigure = isNumber(form);
    const inWord = isFigure ? isInNumber : isAsciiLetter;
    const isSign = isForeign || !inWord(form.charCodeAt(0));
    for (let at = folded.indexOf(form); at >= 0 && positions.length < enough; ) {
      let start = at;
      let end = at + form.length;
      while (!isSign && start > 0 && inWord(folded.charCodeAt(start - 1))) start--;
      while (!isSign && end < folded.length && inWord(folded.charCodeAt(end))) end++;
      const isFound = isFigure
        ? keysIn(folded.slice(start, end)).includes(key)
        : isSign || (start === at && keyOfLetters(folded, start, end) === key);
      if (isFound) positions.push(at);
      at = folded.indexOf(form, end);
    }
  };
  seek(isForeign ? key : stubOf(key));
  const irregular = FORMS.get(key);
  if (!irregular) return positions;
  for (const form of irregular) seek(form);
  return positions.sort((a, b) => a - b);
}
