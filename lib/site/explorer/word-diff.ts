import { type ChangeObject, diffLines, diffWordsWithSpace } from "diff";
import { total } from "@/lib/core/stats";
import type { Piece } from "@/lib/site/api/episodes";

/** A diff's time grows with the square of its edits. Past these limits, a stretch is shown as replaced. */
const MOST_EDITS = 400;
const WORDS_BUDGET = 60_000;
/** With less in common than this, a word diff is confetti and the two texts read better whole. */
const RELATED = 0.35;

const pieceOf = ({ value, added, removed }: ChangeObject<string>): Piece =>
  added || removed ? { text: value, change: added ? "added" : "removed" } : { text: value };

const replaced = (before: string, after: string): Piece[] => [
  { text: before, change: "removed" },
  { text: after, change: "added" },
];

/** Gathers neighbouring changes into one removal and one addition, across the spaces that they happen to share. */
function gathered(pieces: readonly Piece[], compare: (before: string, after: string) => Piece[]): Piece[] {
  const result: Piece[] = [];
  let [before, after] = ["", ""];
  for (const [at, { text, change }] of [...pieces, { text: "" }].entries()) {
    if (change || (text === " " && (before || after) && pieces[at + 1]?.change)) {
      if (change !== "added") before += text;
      if (change !== "removed") after += text;
    } else {
      result.push(...(before && after ? compare : replaced)(before, after), { text });
      [before, after] = ["", ""];
    }
  }
  return result.filter(({ text }) => text);
}

function byWords(before: string, after: string): Piece[] {
  const pieces = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS })?.map(pieceOf) ?? [];
  const shared = total(pieces.map(({ text, change }) => (change ? 0 : text.trim().length)));
  return shared > RELATED * Math.min(before.length, after.length)
    ? gathered(pieces, replaced)
    : replaced(before, after);
}

/** How much two texts share at the start and at the end, in whole words. */
function sharedEnds(before: string, after: string): [start: number, end: number] {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  start = start && before.lastIndexOf(" ", start - 1) + 1;
  while (end < most - start && before.charCodeAt(before.length - 1 - end) === after.charCodeAt(after.length - 1 - end))
    end++;
  const space = before.indexOf(" ", before.length - end);
  return [start, space < 0 ? 0 : before.length - space];
}

/** Lines first and then the words of those that changed. Without what was added it reads `before`, and the reverse. */
export function wordDiff(before: string, after: string): Piece[] {
  if (before === after) return [{ text: after }];
  const [start, end] = before.length + after.length > WORDS_BUDGET ? sharedEnds(before, after) : [0, 0];
  const [old, current] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const lines = diffLines(old, current, { maxEditLength: MOST_EDITS })?.map(pieceOf) ?? replaced(old, current);
  let budget = WORDS_BUDGET;
  const middle = gathered(lines, (removed, added) => {
    if (removed.length + added.length > budget) return replaced(removed, added);
    budget -= removed.length + added.length;
    return byWords(removed, added);
  });
  return [{ text: after.slice(0, start) }, ...middle, { text: after.slice(after.length - end) }].filter(
    ({ text }) => text,
  );
}
