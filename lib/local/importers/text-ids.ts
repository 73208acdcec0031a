import { createHash } from "node:crypto";

const textId = (text: string): string => `q-${createHash("sha256").update(text.trim()).digest("hex").slice(0, 10)}`;

/** A text as part of a longer id, in which several words stand as their hash. */
export const asIdPart = (text: string): string => (/\s/.test(text) ? textId(text) : text);

/** Puts a count after each id that comes again within one scope. */
export function countingRepeats(): (id: string, scope?: string | number) => string {
  const seen = new Map<string, number>();
  return (id, scope = 0) => {
    const count = (seen.get(`${id} ${scope}`) ?? 0) + 1;
    seen.set(`${id} ${scope}`, count);
    return count === 1 ? id : `${id}-${count}`;
  };
}

/**
 * Names tasks that have no id by their text, so that two runs agree on the names in whatever order they were asked.
 * A text that comes again in one trial gets a count after its name.
 */
export function textIds(): (text: string, trial?: number) => string {
  const counted = countingRepeats();
  return (text, trial) => counted(textId(text), trial);
}
