import { type Entry, UNNAMED, WHOLE_TEXT } from "@/lib/core/trace";
import type { StepDetail } from "@/lib/local/pack";
import type { MemoryRow, Piece, StepQuery, StepReply } from "@/lib/site/api/episodes";
import { shortened } from "./ends";
import { cut, limitFor, withMarks } from "./excerpt";
import { type Marker, patternOf } from "./marker";
import { wordDiff } from "./word-diff";

const PAGE = 100;
const KEPT_SHOWN = 12;
const MOST_PAIRINGS = 2500;

/** An entry with its position in the memory after the step or, if it was deleted, before. */
type Fate = { op: MemoryRow["op"]; entry: Entry; at: number; old?: string };

/** Every entry of either memory, in order. A deleted one stands where it stood. */
function fatesOf({ step, before, after }: StepDetail): Fate[] {
  const ops = new Map(step.delta.changes.map(({ id, op }) => [id, op]));
  const olds = new Map(before.filter(({ id }) => ops.has(id)).map(({ id, text }) => [id, text]));
  const fates = after.map((entry, at): Fate => {
    const old = olds.get(entry.id);
    return { op: !ops.has(entry.id) ? "keep" : old === undefined ? "add" : "update", entry, at, old };
  });
  const deleted = before.flatMap((entry, at): Fate | [] =>
    ops.get(entry.id) === "delete" ? { op: "delete", entry, at } : [],
  );
  if (deleted.length === 0) return fates;
  const places = new Map(deleted.map((fate, earlier) => [fate, fate.at - earlier - 0.5]));
  return [...fates, ...withoutRewritten(deleted, fates)].sort(
    (a, b) => (places.get(a) ?? a.at) - (places.get(b) ?? b.at),
  );
}

const wordsOf = ({ entry }: Fate): Set<string> => new Set(entry.text.slice(0, 2000).toLowerCase().split(/\s+/));

/** Without ids, an edit is recorded as a deletion and an addition. Those that share most words become one update. */
function withoutRewritten(deleted: Fate[], fates: Fate[]): Fate[] {
  const added = fates.filter(({ op, entry }) => op === "add" && entry.id.startsWith(UNNAMED));
  if (!deleted.length || added.length * deleted.length > MOST_PAIRINGS) return deleted;
  const candidates = added.map((fate) => ({ fate, words: wordsOf(fate) }));
  return deleted.filter((gone) => {
    const old = [...wordsOf(gone)];
    const heir = candidates.find(
      ({ fate, words }) =>
        fate.op === "add" && old.filter((word) => words.has(word)).length > 0.6 * Math.max(old.length, words.size),
    );
    if (heir) Object.assign(heir.fate, { op: "update", old: gone.entry.text });
    return !heir;
  });
}

function markedDiff(before: string, after: string, marker: Marker): Piece[] {
  const [oldMarks, marks] = [marker(before), marker(after)];
  let [oldAt, at] = [0, 0];
  return wordDiff(before, after).flatMap((piece) => {
    const pieces = piece.change === "removed" ? withMarks(piece, oldMarks, oldAt) : withMarks(piece, marks, at);
    if (piece.change !== "added") oldAt += piece.text.length;
    if (piece.change !== "removed") at += piece.text.length;
    return pieces;
  });
}

const nameOf = (id: string): string | null => (id === WHOLE_TEXT || id.startsWith(UNNAMED) ? null : shortened(id, 80));

function rowsOf(fates: Fate[], marker: Marker): MemoryRow[] {
  const limit = limitFor(fates.map(({ entry, old = "" }) => entry.text.length + old.length));
  return fates.map(({ op, entry: { id, text, pinned = false }, at, old }) => ({
    id,
    name: nameOf(id),
    op,
    pinned,
    text: cut(
      old === undefined ? withMarks({ text }, marker(text)) : markedDiff(old, text, marker),
      `${op === "delete" ? "before" : "after"}.${at}.text`,
      limit,
    ),
  }));
}

/** One page of a step's memory: its changes, all of it, or the entries that hold a text. */
export function memoryOf(
  detail: StepDetail,
  { memory, find, from: given, entry }: Pick<StepQuery, "memory" | "find" | "from" | "entry">,
  marker: Marker,
): StepReply["memory"] {
  const isWanted = (fate: Fate): boolean =>
    fate.entry.id === entry || marker(fate.entry.text).length > 0 || (!!fate.old && marker(fate.old).length > 0);

  const wantedFirst = (fates: Fate[]): Fate[] => [...new Set([...fates.filter(isWanted), ...fates])];

  const fates = fatesOf(detail);
  const isWhole = memory === "all" && !find;
  const unchanged = fates.filter(({ op }) => op === "keep");
  const pattern = find ? patternOf(find) : null;
  const listed = pattern
    ? fates.filter(({ entry, old = "" }) =>
        [entry.text, nameOf(entry.id) ?? "", old].some((text) => pattern.test(text)),
      )
    : isWhole
      ? fates.filter(({ op }) => op !== "delete")
      : wantedFirst(fates.filter(({ op }) => op !== "keep"));
  const from = pageStart(given, listed, PAGE, isWanted);
  const page = listed.slice(from, from + PAGE);
  const rows = rowsOf(isWhole ? page.map((fate) => ({ ...fate, old: undefined })) : page, marker);
  const beside = pattern || isWhole ? [] : unchanged;
  const kept = wantedFirst(beside).slice(0, KEPT_SHOWN);
  return {
    rows,
    from,
    size: PAGE,
    total: listed.length,
    kept: rowsOf(kept, marker),
    unchanged: unchanged.length,
    allPinned: detail.after.length > 0 && detail.after.every(({ pinned }) => pinned),
  };
}

/** Unless a page is asked for, a long list opens at the one that has what is being looked for. */
export function pageStart<Item>(
  given: number | undefined,
  items: readonly Item[],
  size: number,
  isWanted: (item: Item) => boolean,
): number {
  if (items.length <= size) return 0;
  const at = Math.min(items.length - 1, given ?? Math.max(0, items.findIndex(isWanted)));
  return given === undefined || at < given ? at - (at % size) : at;
}
