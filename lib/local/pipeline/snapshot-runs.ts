import { isSameSource, type Memory } from "@/lib/core/bundle";

export type Items = Exclude<Memory, string>;
type Item = Items[number];

/** A snapshot as new items, and runs of those in an earlier one. */
export type Runs = (Item | [start: number, end: number])[];

/** How many dropped items are skipped in search of the next one that stayed. */
const LOOK_AHEAD = 32;

const isSame = (a: Item, b: Item | undefined): boolean =>
  typeof a === "object" && typeof b === "object"
    ? a.id === b.id && a.text === b.text && a.pinned === b.pinned && isSameSource(a.source, b.source)
    : a === b;

/** Most of a snapshot repeats the one before, and writing it to disk again would be most of the work of an ingest. */
export function toRuns(items: Items, base: Items): Runs {
  const runs: Runs = [];
  let next = 0;
  for (const item of items) {
    const limit = Math.min(base.length, next + LOOK_AHEAD);
    let at = next;
    while (at < limit && !isSame(item, base[at])) at++;
    const last = runs.at(-1);
    if (at === limit) runs.push(item);
    else if (Array.isArray(last) && last[1] === at) last[1]++;
    else runs.push([at, at + 1]);
    if (at < limit) next = at + 1;
  }
  return runs;
}

export function fromRuns(runs: Runs, base: Items): Items {
  const items: Items = [];
  for (const run of runs) for (const item of Array.isArray(run) ? base.slice(...run) : [run]) items.push(item);
  return items;
}
