const counted = (list: string, first: number, step = 1): [string, number][] =>
  list.split(/\s+/).map((word, at) => [word, first + at * step]);

const CARDINALS = new Map<string, number>([
  ...counted("zero one two three four five six seven eight nine", 0),
  ...counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ["dozen", 12],
  ["hundred", 100],
  ["thousand", 1000],
  ["million", 1e6],
  ["billion", 1e9],
]);

export const NUMBER_WORDS = new Map<string, number>([
  ...CARDINALS,
  ...counted("first second third fourth fifth sixth seventh eighth ninth tenth", 1),
  ["twice", 2],
]);

export const CARDINAL = `(?:${[...CARDINALS.keys()].join("|")})\\b`;
/** A pattern for a number in digits or in words: "1,250.5", "twenty-five", "3 million", "a hundred and five". */
export const NUMBER = `(?:(?:\\d{1,15}(?:,\\d{3}){0,4}(?:\\.\\d{1,9})?|${CARDINAL})(?:(?:[ -]|(?<=hundred|thousand) and )${CARDINAL}){0,5})`;

/** The value of a text that fits `NUMBER`. */
export function numberOf(text: string): number {
  let [total, group] = [0, 0];
  for (const word of text.toLowerCase().replaceAll(",", "").split(/[ -]/)) {
    const value = CARDINALS.get(word);
    if (value === undefined) group += Number(word) || 0;
    else if (value >= 1000) [total, group] = [total + (group || 1) * value, 0];
    else group = value === 100 || word === "dozen" ? (group || 1) * value : group + value;
  }
  return total + group;
}
