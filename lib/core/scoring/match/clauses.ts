import type { Span } from "@/lib/core/language/lists";

const END_OF_SENTENCE = /[.!?](?<!\b(?:[A-Z]|Dr|Mrs?|Ms|St|vs|e\.g|i\.e)\.)["”')*]{0,3}(?=\s)|[\n。]/g;
const END_OF_CLAUSE = new RegExp(
  `${END_OF_SENTENCE.source}|;|[,—–]? (?=(?:but|though|although|however)\\b)|, (?=(?:as|since|because|so|and|I|we|it)\\b)`,
  "g",
);

function split(text: string, boundary: RegExp): Span[] {
  const spans: Span[] = [];
  let start = 0;
  const endAt = (end: number): void => {
    const gap = text.slice(start, end).search(/[^\s.*#>-]|-\d/);
    if (gap >= 0) spans.push({ start: start + gap, end });
    start = end;
  };
  while (boundary.test(text)) endAt(boundary.lastIndex);
  endAt(text.length);
  return spans;
}

export const sentencesIn = (text: string): Span[] => split(text, END_OF_SENTENCE);
export const clausesIn = (text: string): Span[] => split(text, END_OF_CLAUSE);

export const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
export const textAt = (text: string, { start, end }: Span): string => text.slice(start, end);
export const textBefore = (text: string, position: number, length: number): string =>
  text.slice(Math.max(0, position - length), position);
export const isWithin = (inner: Span, outer: Span): boolean => inner.start >= outer.start && inner.start < outer.end;

/** A text with these spans, which are in order, turned to spaces. All other words keep their positions. */
export function without(text: string, spans: readonly Span[]): string {
  let kept = "";
  for (const { start, end } of spans) kept += text.slice(kept.length, start) + " ".repeat(end - start);
  return kept + text.slice(kept.length);
}
