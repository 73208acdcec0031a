export type Span = { start: number; end: number };

/** Quotations and brackets are matched only to be stepped over. A comma inside "1,250" or "May 3, 2021" parts nothing. */
const SEPARATOR =
  /"[^"\n]{1,80}"|“[^”\n]{1,80}”|\([^()\n]{1,120}\)|(?<parts>(?:,(?! ?(?:19|20)\d\d\b|(?<=\d,)\d{3}\b)|[;\n])(?: ?and\b)?| and | & | as well as )/g;

/** Where the items of a list stand: "tea, figs and rye bread" has three. A text that is no list is one item. */
export function itemsOf(text: string): Span[] {
  const items: Span[] = [];
  let start = 0;
  const endAt = (end: number): void => {
    const item = text.slice(start, end);
    if (item.trim()) items.push({ start: end - item.trimStart().length, end: start + item.trimEnd().length });
  };
  for (let found = SEPARATOR.exec(text); found; found = SEPARATOR.exec(text)) {
    if (!found[1]) continue;
    endAt(found.index);
    start = SEPARATOR.lastIndex;
  }
  endAt(text.length);
  return items;
}
