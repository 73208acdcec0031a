import { dayIn, stampIn } from "./dates";

import { isFigure, type Term, termsOf } from "./terms";

/** The unit in which facts are sought, so that one sentence's words cannot vouch for another's. */
export class Sentence {
  private parsed: Term[] | undefined;
  private counted: Term[] | undefined;
  private day: number | null | undefined;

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

  /** Its dates and numbers. */
  get figures(): Term[] {
    this.counted ??= this.terms.filter(isFigure);
    return this.counted;
  }

  /** What "yesterday" is counted from: a timestamp at either end of its line, or else its step's time. */
  today(): number | null {
    if (this.day === undefined)
      this.day =
        stampIn(this.line.slice(0, 60)) ?? stampIn(this.line.slice(-60)) ?? dayIn(this.lead) ?? dayIn(this.time);
    return this.day;
  }
}

/** Not after an abbreviation, nor before a pronoun, which needs the sentence before it. */
const BOUNDARY =
  /[.!?](?<!\b(?:[A-Z]|Dr|Mrs?|Ms|St)\.)\s+(?=[\p{Lu}"“[(])(?!(?:He|She|It|They|His|Her|Its|Their)\b)|[。！？]/gu;
const HEADING = /^\s*(?:#+ .{1,60}|.{1,60}:\**)\s*$/;
const MAY_BE_HEADING = /#|:\**\s*$/;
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

/** The sentences of a text. None has a line break. */
export function sentencesOf(text: string, time = "", speaker = ""): Sentence[] {
  const sentences: Sentence[] = [];
  let lead = speaker;
  const add = (part: string, line: string): void => {
    const trimmed = part.trim();
    if (trimmed.length > LONGEST)
      for (const piece of piecesOf(trimmed)) sentences.push(new Sentence(piece, lead, line, time));
    else if (trimmed) sentences.push(new Sentence(trimmed, lead, line, time));
  };
  for (const line of text.includes("\n") ? text.split("\n") : [text]) {
    const isHeading = !speaker && line.length < 70 && MAY_BE_HEADING.test(line) && HEADING.test(line);
    if (isHeading) lead = "";
    let start = 0;
    for (let boundary = BOUNDARY.exec(line); boundary; boundary = BOUNDARY.exec(line)) {
      add(line.slice(start, boundary.index + 1), line);
      start = BOUNDARY.lastIndex;
    }
    add(line.slice(start), line);
    if (isHeading) lead = line;
  }
  return sentences;
}
