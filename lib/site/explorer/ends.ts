/** At most `length` characters from the start, never ending in half of an emoji. */
export const startOf = (text: string, length: number): string =>
  text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");

export const endOf = (text: string, length: number): string => text.slice(-length).replace(/^[\udc00-\udfff]/, "");

export const shortened = (text: string, length: number): string =>
  text.length <= length ? text : `${startOf(text, length)}…`;
