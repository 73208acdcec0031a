import type { Mark, Passage } from "./types";

const LONGEST = 500;

/** A text as it is quoted in a diagnosis. A long one is cut to the part around its marks. */
export function passageOf(
  text: string,
  marks: Mark[],
  { source, step, entry }: Omit<Passage, "text" | "marks">,
): Passage {
  if (text.length <= LONGEST) return { source, step, entry, text, marks };
  const start = text.lastIndexOf(" ", Math.max(0, (marks[0]?.[0] ?? 0) - 80)) + 1;
  const inside = marks.filter(([, to]) => to <= start + LONGEST);
  return {
    source,
    step,
    entry,
    text: text.slice(start, start + LONGEST),
    marks: inside.map(([from, to]) => [from - start, to - start]),
  };
}
