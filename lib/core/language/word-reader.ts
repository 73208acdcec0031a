import { isAsciiLetter, isDigit, keyOf, keyOfLetters } from "./keys";
import { UNSPACED } from "./lexicon";

const WORD = new RegExp(
  `\\d\\d?:\\d\\d|\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:st|nd|rd|th)?|[€$£%]|${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}])+`,
  "uy",
);

const LAST_ASCII = 127;
const [DOLLAR, PERCENT, SMALL_A] = [36, 37, 97];

/** Steps through a text's words, numbers and signs. After each `next`, its fields tell of the one that it has reached. */
export class WordReader {
  start = 0;
  end = 0;
  key = "";
  hasCapital = false;

  constructor(private readonly text: string) {}

  /** False at the end of the text. */
  next(): boolean {
    const { text } = this;
    for (let at = this.end; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isAsciiLetter(code)) return this.readAscii(at) || this.readAny(at);
      if ((code > LAST_ASCII || isDigit(code) || code === DOLLAR || code === PERCENT) && this.readAny(at)) return true;
    }
    return false;
  }

  /** Most words have only ASCII letters, and need no pattern. False if this one may go on in others. */
  private readAscii(start: number): boolean {
    const { text } = this;
    let end = start + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > LAST_ASCII) return false;
      if (!isAsciiLetter(code)) break;
    }
    return this.reach(start, end, keyOfLetters(text, start, end), text.charCodeAt(start) < SMALL_A);
  }

  private readAny(start: number): boolean {
    WORD.lastIndex = start;
    if (!WORD.test(this.text)) return false;
    const word = this.text.slice(start, WORD.lastIndex);
    return this.reach(start, WORD.lastIndex, keyOf(word), word[0] !== word[0]?.toLowerCase());
  }

  private reach(start: number, end: number, key: string, hasCapital: boolean): true {
    this.start = start;
    this.end = end;
    this.key = key;
    this.hasCapital = hasCapital;
    return true;
  }
}

/** The keys of a text's words in order, without its function words. */
export function keysIn(text: string): string[] {
  const keys: string[] = [];
  for (const word = new WordReader(text); word.next(); ) if (word.key) keys.push(word.key);
  return keys;
}
