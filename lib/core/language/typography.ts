const UNUSUAL = /[_\u00a0\u2007\u2009\u202f\u2010\u2011]/;
const UNBREAKING_SPACE = /[\u00a0\u2007\u2009\u202f]/g;
const UNBREAKING_HYPHEN = /[\u2010\u2011]/g;
const EMPHASIS_BY_UNDERSCORE = /(?<!\w)_{1,3}(?!_)|(?<!_)_{1,3}(?!\w)/g;

/**
 * Some models write spaces and hyphens that do not break, or `_May_` for `*May*`. Each such character becomes the usual
 * one, so that positions still fit the text as it was given.
 */
export function plainlyTyped(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replace(UNBREAKING_SPACE, " ")
    .replace(UNBREAKING_HYPHEN, "-")
    .replace(EMPHASIS_BY_UNDERSCORE, ({ length }) => "*".repeat(length));
}

/** Emphasis, characters of no width, and spaces beyond the first. A star between two figures multiplies them. */
const MARKUP = /[\u200b\u2060\ufeff]+|(?<!\d)\*+|\*+(?!\d)|(?<= ) +/g;
export const mayHaveMarkup = (text: string): boolean => /[*\u200b\u2060\ufeff]| {2}/.test(text);

/** A text without its markup, so that "**May 7**, 2023" reads as one date, and where each of its characters stood. */
export function withoutMarkup(written: string): { text: string; positions: number[] } {
  const positions: number[] = [];
  let kept = 0;
  const keepUpTo = (end: number): void => {
    while (kept < end) positions.push(kept++);
  };
  const text = written.replace(MARKUP, (markup, at: number) => {
    keepUpTo(at);
    kept += markup.length;
    return "";
  });
  keepUpTo(written.length);
  return { text, positions };
}
