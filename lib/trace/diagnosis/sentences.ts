import { dayIn, mayHoldDate, stampIn } from "./dates";
import { NUMBER_WORDS } from "./lexicon";
import { isFigure, type Term, termsOf } from "./terms";

const NUMBER = new RegExp(`\\d|\\b(?:${[...NUMBER_WORDS.keys()].join("|")})\\b`, "i");

/** The unit in which facts are sought, so that one sentence's words cannot vouch for another's. */
export class Sentence {
  private parsed: Term[] | undefined;

  constructor(
    readonly text: string,
    /** The speaker of a message, or the heading above a line of memory. */
    readonly lead: string,
    private readonly line: string,
    private readonly time: string,
  ) {}

  get terms(): Term[] {
    this.parsed ??= termsOf(this.text, () => this.today());
    return this.parsed;
  }

  /** Its numbers and dates. The other terms are not kept, since few sentences are read again. */
  figures(): Term[] {
    if (!NUMBER.test(this.text) && !mayHoldDate(this.text)) return [];
    return (this.parsed ?? termsOf(this.text, () => this.today())).filter(isFigure);
  }

  /** What "yesterday" is counted from: a timestamp at either end of its line, or else its step's time. */
  today(): number | null {
    return stampIn(this.line.slice(0, 60)) ?? stampIn(this.line.slice(-60)) ?? dayIn(this.lead) ?? dayIn(this.time);
  }
}

/** Not after an abbreviation, nor before a pronoun, which needs the sentence before it. */
const BOUNDARY =
  /[.!?](?<!\b(?:[A-Z]|Dr|Mrs?|Ms|St)\.)\s+(?=[\p{Lu}"“[(])(?!(?:He|She|It|They|His|Her|Its|Their)\b)|[。！？]/gu;
const HEADING = /^\s*(?:#+ .{1,60}|.{1,60}:\**)\s*$/;
const LONGEST = 500;
const OVERLAP = 100;

/** Words far apart in an endless sentence do not belong together, so it is read in pieces that overlap. */
function piecesOf(text: string): string[] {
  const breakBefore = (position: number): number =>
    position - 40 + (text.slice(position - 40, position).lastIndexOf(" ") + 1 || 40);
  const pieces: string[] = [];
  let start = 0;
  for (; text.length - start > LONGEST; start = breakBefore(start + LONGEST - OVERLAP))
    pieces.push(text.slice(start, breakBefore(start + LONGEST)));
  pieces.push(text.slice(start));
  return pieces;
}

export function sentencesOf(text: string, time = "", speaker = ""): Sentence[] {
  const sentences: Sentence[] = [];
  let lead = speaker;
  for (const line of text.split("\n")) {
    const add = (part: string): void => {
      for (const piece of piecesOf(part)) {
        const trimmed = piece.trim();
        if (trimmed) sentences.push(new Sentence(trimmed, lead, line, time));
      }
    };
    const isHeading = !speaker && line.length < 70 && HEADING.test(line);
    if (isHeading) lead = "";
    let start = 0;
    for (const { 0: boundary, index } of line.matchAll(BOUNDARY)) {
      add(line.slice(start, index + 1));
      start = index + boundary.length;
    }
    add(line.slice(start));
    if (isHeading) lead = line;
  }
  return sentences;
}
