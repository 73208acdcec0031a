import type { List } from "@/lib/core/benchmarks/mapping";
import { isObject, type Place, textOf } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import { type Fields, fieldsAround, findRecords, type Spot, trailOf } from "@/lib/local/files";
import type { Guide } from "./guide";
import { NAMES, OUTCOMES, plainName } from "./names";

/**
 * A row, with the plain values of the objects around it. Those include `(name)`, under which it is listed, and `(list)`
 * and `(group)`, the outermost and the innermost name under which the file groups rows, and `(trial)`, its place in a
 * list of trials. `list` is its kind, by the mapping.
 */
export type Found = { fields: Fields; around: Fields; place: Place; list?: List };

const TASK_NAMES = new Set(NAMES.task.slice(0, 2));
const hasOutcome = (object: Fields): boolean => Object.keys(object).some((name) => OUTCOMES.has(plainName(name)));
const isScalar = (value: unknown): boolean => typeof value === "string" || Number.isInteger(value);

/** The field by which an object says which task it is about, looking into objects that are only parts of it. */
function askedBy(object: Fields, guide: Guide, isListed: boolean): [name: string, value: unknown] | undefined {
  for (const name in object) {
    const value = object[name];
    if (!isScalar(value)) continue;
    const plain = plainName(name);
    const isId = isListed && (TASK_NAMES.has(plain) || (plain === "id" && hasOutcome(object)));
    if (isId || guide.asking.has(plain)) return [name, value];
  }
  const entries = Object.entries(object);
  const keyed = guide.key && entries.find(([, value]) => isScalar(value) && guide.isInKey(String(value)));
  if (keyed) return keyed;
  const [first, ...others] = entries.flatMap(([, value]) => {
    const asked = isObject(value) && askedBy(value, guide, false);
    return asked ? [asked] : [];
  });
  // Parts that ask different things under one name are rows of their own, listed by name.
  if (!first || others.some(([name, value]) => name === first[0] && value !== first[1])) return undefined;
  return isListed || !entries.some(([, value]) => Array.isArray(value) && value.some(isObject)) ? first : undefined;
}

function listOf({ value, key, parent }: Spot, { mapping }: Guide): List | undefined {
  if (!isObject(value) || typeof key !== "number") return undefined;
  const fits = ([name, pattern]: [string, string]): boolean => new RegExp(pattern).test(textOf(value[name]));
  return mapping.lists?.find(({ name, where = {} }) => name === parent?.key && Object.entries(where).every(fits));
}

/** `isLine` says that the document is itself one of a list, as a line of JSON Lines is. */
export function isRow(spot: Spot, guide: Guide, isLine: boolean): boolean {
  const { value, key, parent } = spot;
  if (guide.mapping.lists) return listOf(spot, guide) !== undefined;
  if (!isObject(value)) return false;
  if (askedBy(value, guide, parent ? typeof key === "number" : isLine)) return true;
  // Among rows, one with an answer and no question is a row too, so that it is refused and not passed over.
  const neighbours = Array.isArray(parent?.value)
    ? parent.value.slice(Math.max(0, Number(key) - 1), Number(key) + 2)
    : [];
  return hasOutcome(value) && neighbours.some((other) => isObject(other) && askedBy(other, guide, true));
}

/** For a document in which nothing names a task: its longest list of objects, which the owner can be asked about. */
export function longestList(top: Spot): Spot[] {
  const objectsIn = ({ value }: Spot): Fields[] => Object.values(value as Fields).filter(isObject);
  const isByName = (objects: Fields[]): boolean => objects.length > 1 && objects.every(hasOutcome);
  const lists = findRecords(top, (spot) => Array.isArray(spot.value) || isByName(objectsIn(spot)));
  const [longest] = lists.sort((a, b) => objectsIn(b).length - objectsIn(a).length);
  return longest ? findRecords(longest, (spot) => spot !== longest).filter(({ value }) => isObject(value)) : [];
}

export const plainFields = ({ value }: Spot): Fields =>
  isObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([, inner]) => typeof inner !== "object" || inner === null))
    : {};

/** Where a spot stands in each list on the way to it, as the field `NAME#`. */
export const positionsOf = (spot: Spot): Fields =>
  Object.fromEntries(
    trailOf(spot).flatMap(({ key, parent }) => (typeof key === "number" ? [[`${parent?.key ?? ""}#`, key]] : [])),
  );

const pathTo = (path: string, { key }: Spot): string =>
  typeof key === "number" ? `${path}[${key}]` : [path, key].filter(Boolean).join(".");

/** The rows that one list or object holds. `groups` is their `(list)` and `(group)`. */
type Holder = { trail: Spot[]; spots: Spot[]; groups?: Fields };

/** The rows at these spots of one document. `outer` is what its file's path says of them. */
export function rowsAt(spots: Spot[], at: Place, guide: Guide, isLine: boolean, outer: Fields): Found[] {
  const byParent = groupBy(spots, ({ parent }) => parent);
  const holders = [...byParent].map(([parent, spots]) => ({ trail: trailOf(parent), spots }));
  // The plain values at the top of a document are its header, and say nothing of one row.
  const shares = (spot: Spot): Fields => (spot.parent || isLine ? plainFields(spot) : {});
  const prefix = at.path ? `${at.path}, ` : "";
  return arranged(holders, guide, 0).flatMap(({ trail, spots, groups }) => {
    const path = trail.reduce(pathTo, "");
    const shared = { ...outer, ...fieldsAround(spots[0] as Spot, shares), ...groups };
    return spots.map((spot): Found => {
      const fields = spot.value as Fields;
      const place = spot.parent ? { file: at.file, line: at.line, path: prefix + pathTo(path, spot) } : at;
      if (guide.mapping.lists)
        return { fields, around: { ...shared, ...positionsOf(spot) }, place, list: listOf(spot, guide) };
      return { fields, around: typeof spot.key === "string" ? { ...shared, "(name)": spot.key } : shared, place };
    });
  });
}

/** Names the groups of rows. Some files list their rows again, by type or as the failures: the plainest of the longest stands. */
function arranged(holders: Holder[], guide: Guide, depth: number): Holder[] {
  if (holders.every(({ trail }) => trail.length <= depth)) return holders;
  const branches = [...groupBy(holders, ({ trail }) => trail[depth]?.key)].map(([key, own]) => {
    const inner = arranged(own, guide, depth + 1);
    return { key, inner, rows: total(inner.map(({ spots }) => spots.length)), depth: inner[0]?.trail.length ?? 0 };
  });
  const [longest] = branches.toSorted((a, b) => b.rows - a.rows || a.depth - b.depth);
  const spotsIn = (branch = longest): Spot[] => branch?.inner.flatMap(({ spots }) => spots) ?? [];
  const asked = ({ value }: Spot): unknown => askedBy(value as Fields, guide, true)?.[1];
  const mayRepeat = branches.length > 1 && typeof longest?.key !== "number" && !guide.mapping.lists;
  const known = groupBy(mayRepeat ? spotsIn() : [], asked);
  const kept = branches.filter((one) => one === longest || !mayRepeat || !absorbed(spotsIn(one), known, asked));
  const areTrials = /^(trials|repeats|repetitions)$/i.test(String(holders[0]?.trail[depth - 1]?.key));
  for (const { key, inner } of kept)
    for (const holder of key !== undefined && (kept.length > 1 || /^\d+$/.test(String(key))) ? inner : [])
      holder.groups =
        areTrials && typeof key === "number"
          ? { ...holder.groups, "(trial)": key }
          : { "(group)": String(key), ...holder.groups, "(list)": String(key) };
  return kept.flatMap(({ inner }) => inner);
}

/** Whether each of the rows is a copy of one in `known`. If so, what only the copies say is added to those. */
function absorbed(rows: Spot[], known: Map<unknown, Spot[]>, asked: (row: Spot) => unknown): boolean {
  const copies = new Map<Spot, Fields>();
  for (const row of rows) {
    const copy = row.value as Fields;
    const agrees = (fields: Fields): boolean =>
      Object.keys(copy).every(
        (name) => !(name in fields) || JSON.stringify(fields[name]) === JSON.stringify(copy[name]),
      );
    const twin = known.get(asked(row))?.find((other) => !copies.has(other) && agrees(other.value as Fields));
    if (!twin) return false;
    copies.set(twin, copy);
  }
  for (const [twin, copy] of copies) twin.value = { ...copy, ...(twin.value as Fields) };
  return true;
}
