import { isObject, type Place } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { ASKS, NAMES, OUTCOMES, plainName } from "./names";

export type Fields = Record<string, unknown>;

/**
 * A row, with the plain values of the objects around it. Those include `(list)` and `(group)`, the outermost and the
 * innermost name under which the file groups rows, and `NAME#`, the position in each list on the way.
 */
export type Found = { fields: Fields; around: Fields; place: Place; list?: string };

/** What helps to tell a row: names that were declared, the key's questions and ids, and a mapping's lists and paths. */
export type Clues = {
  names: Set<string>;
  isInKey?: (text: string) => boolean;
  lists?: string[];
  inPath?: (path: string) => Fields;
};

const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;
const hasOutcome = (object: Fields): boolean => Object.keys(object).some((name) => OUTCOMES.has(plainName(name)));
const TASK_NAMES = new Set(NAMES.task.slice(0, 2));

/** The field by which an object says which task it is about, looking into objects that are only parts of it. */
function askedBy(object: Fields, clues: Clues, inList: boolean): [name: string, value: unknown] | undefined {
  const entries = Object.entries(object);
  const own = entries.find(([name, value]) => {
    if (typeof value !== "string" && typeof value !== "number") return false;
    const plain = plainName(name);
    if (ASKS.has(plain) || clues.names.has(plain) || clues.isInKey?.(String(value))) return true;
    return inList && (TASK_NAMES.has(plain) || (plain === "id" && hasOutcome(object)));
  });
  if (own) return own;
  const parts = entries.flatMap(([, value]) => (isObject(value) ? [askedBy(value, clues, false) ?? []] : []));
  const asked = parts.filter((part): part is [string, unknown] => part.length > 0);
  const [first] = asked;
  // Parts that ask different things under one name are rows of their own, listed by name.
  if (!first || asked.some(([name, value]) => name === first[0] && value !== first[1])) return undefined;
  const holdsList = entries.some(([, value]) => Array.isArray(value) && value.some(isObject));
  return holdsList && !inList ? undefined : first;
}

/** Whether each row of `rows` is a copy of one in `known`. If so, what only the copies say is added to those. */
function absorbed(rows: Found[], known: Map<unknown, Found[]>, asked: (row: Found) => unknown): boolean {
  const pairs = new Map<Found, Found>();
  for (const row of rows) {
    const agrees = ({ fields }: Found): boolean =>
      Object.entries(row.fields).every(
        ([name, value]) => !(name in fields) || JSON.stringify(fields[name]) === JSON.stringify(value),
      );
    const twin = known.get(asked(row))?.find((other) => !pairs.has(other) && agrees(other));
    if (!twin) return false;
    pairs.set(twin, row);
  }
  for (const [twin, row] of pairs) twin.fields = { ...row.fields, ...twin.fields };
  return true;
}

/** Every row of a JSON value, wherever it keeps them, and the rest of it, which is its header. */
export function findRows(document: unknown, at: Place, clues: Clues, inList = false): { rows: Found[]; rest: unknown } {
  const asked = ({ fields }: Found): unknown => askedBy(fields, clues, true)?.[1];
  const placeOf = (path: string): Place => (path ? { ...at, path: [at.path, path].filter(Boolean).join(", ") } : at);

  function within(value: unknown, path: string, around: Fields, name?: string): ReturnType<typeof findRows> {
    if (isPlain(value)) return { rows: [], rest: value };
    const isListed = name === undefined ? inList : name.endsWith("#");
    const list = clues.lists?.find((known) => `${known}#` === name);
    if (isObject(value) && (clues.lists ? list : askedBy(value, clues, isListed)))
      return { rows: [{ fields: value, around, place: placeOf(path), list }], rest: undefined };

    const entries = Object.entries(value as Fields);
    const isArray = Array.isArray(value);
    // The plain values at the top of a document are its header, and say nothing of one row.
    const own = isArray || (!path && !inList) ? [] : entries.filter(([, inner]) => isPlain(inner));
    const shared = own.length ? { ...around, ...Object.fromEntries(own) } : around;
    const parts = entries.map(([key, inner]) => {
      if (!isArray) return { key, ...within(inner, path ? `${path}.${key}` : key, shared, key) };
      const position = `${name ?? ""}#`;
      const counted = clues.lists ? { ...shared, [position]: Number(key) } : shared;
      return { key, ...within(inner, `${path}[${key}]`, counted, position) };
    });
    const holders = parts.filter(({ rows }) => rows.length);
    if (holders.length === 0) return { rows: [], rest: value };
    const others = parts.filter(({ rows }) => rows.length === 0);
    const rest = isArray ? undefined : Object.fromEntries(parts.map((part) => [part.key, part.rest]));

    if (holders.every(({ key, rows }) => rows.length === 1 && rows[0]?.fields === (value as Fields)[key])) {
      // Among rows, one with an answer and no question is a row too, so that it is refused and not passed over.
      for (const { key, rest: fields, rows } of isArray ? others : [])
        if (isObject(fields) && hasOutcome(fields))
          rows.push({ fields, around: shared, place: placeOf(`${path}[${key}]`) });
      for (const { key, rows } of isArray ? [] : holders)
        for (const row of rows) row.around = { ...shared, "(name)": key };
      return { rows: parts.flatMap(({ rows }) => rows), rest };
    }
    // Some files list their rows again, by type or as the failures. The plainest of the longest lists stands.
    const depth = ({ rows }: (typeof parts)[number]): number => rows[0]?.place.path?.split(".").length ?? 0;
    const [longest] = holders.toSorted((a, b) => b.rows.length - a.rows.length || depth(a) - depth(b));
    const known = groupBy(isArray || clues.lists || holders.length === 1 ? [] : (longest?.rows ?? []), asked);
    const kept = holders.filter((part) => part === longest || !absorbed(part.rows, known, asked));
    for (const { key, rows } of kept) {
      if (kept.length === 1 && !/^\d+$/.test(key)) continue;
      for (const row of rows) row.around = { "(group)": key, ...row.around, "(list)": key };
    }
    return { rows: kept.flatMap(({ rows }) => rows), rest };
  }
  return within(document, "", clues.inPath?.(at.file ?? "") ?? {});
}

/** For a document in which nothing names a task: its longest list of objects, which the owner can be asked about. */
export function longestList(value: unknown, file: string, path = ""): Found[] {
  if (isPlain(value)) return [];
  const entries = Object.entries(value as Fields);
  const objects = entries.flatMap(([key, fields]) => (isObject(fields) ? [{ key, fields }] : []));
  const isArray = Array.isArray(value);
  const byName = objects.length > 1 && objects.every(({ fields }) => hasOutcome(fields));
  if (isArray || byName) {
    return objects.map(({ key, fields }) => ({
      fields,
      around: isArray ? {} : { "(name)": key },
      place: { file, path: `${path}[${key}]` },
    }));
  }
  return entries
    .map(([key, inner]) => longestList(inner, file, path ? `${path}.${key}` : key))
    .reduce((longest, rows) => (rows.length > longest.length ? rows : longest), []);
}
