/** "1,540". */
export const formatCount = (count: number): string => Math.round(count).toLocaleString("en");

/** "1 run", "1,540 runs". */
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;
