import type { Span } from "./lists";

const UNUSUAL = /[_$\\\u00a0\u2007\u2009\u202f\u2010\u2011]/;
const UNBREAKING_SPACE = /[\u00a0\u2007\u2009\u202f]/g;
const UNBREAKING_HYPHEN = /[\u2010\u2011]/g;
const EMPHASIS_BY_UNDERSCORE = /(?<!\w)_{1,3}(?!_)|(?<!_)_{1,3}(?!\w)/g;
const FIGURE_AS_FORMULA = /\$(\d[\d.,]{0,20})\$(?!\d)/g;
/** As in a text that is still written as JSON, but not in LaTeX's `\neq`. */
const ESCAPED_LINE_BREAK = /\\n(?![a-z])/g;

/**
 * Some models write spaces and hyphens that do not break, `_May_` for `*May*`, or `$3$` for a figure. Each such character
 * becomes a usual one, so that positions still fit the text as it was given.
 */
export function plainlyTyped(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replace(UNBREAKING_SPACE, " ")
    .replace(UNBREAKING_HYPHEN, "-")
    .replace(EMPHASIS_BY_UNDERSCORE, ({ length }) => "*".repeat(length))
    .replace(FIGURE_AS_FORMULA, "*$1*")
    .replace(ESCAPED_LINE_BREAK, " \n");
}

/** Emphasis, characters of no width, and spaces beyond the first. A star between two figures multiplies them. */
const MARKUP = /[\u200b\u2060\ufeff]+|(?<!\d)\*+|\*+(?!\d)|(?<= ) +/g;
const MAY_HAVE_MARKUP = /[*\u200b\u2060\ufeff]| {2}/;

/** What `find` finds in a text without its markup, so that "**May 7**, 2023" is one date, at its place in the text as written. */
export function throughMarkup<Found extends Span>(written: string, find: (text: string) => Found[]): Found[] {
  if (!MAY_HAVE_MARKUP.test(written)) return find(written);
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
  return find(text).map((found) => ({
    ...found,
    start: positions[found.start] ?? 0,
    end: (positions[found.end - 1] ?? 0) + 1,
  }));
}
