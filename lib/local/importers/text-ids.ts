import { createHash } from "node:crypto";

export const textId = (text: string): string =>
  `q-${createHash("sha256").update(text.trim()).digest("hex").slice(0, 10)}`;

/**
 * Names tasks that have no id by their text, so that two runs agree on the names in whatever order they were asked.
 * A text that comes again in one trial gets a count after its name.
 */
export function textIds(): (text: string, trial?: number) => string {
  const seen = new Map<string, number>();
  return (text, trial = 0) => {
    const id = textId(text);
    const count = (seen.get(`${id} ${trial}`) ?? 0) + 1;
    seen.set(`${id} ${trial}`, count);
    return count === 1 ? id : `${id}-${count}`;
  };
}
