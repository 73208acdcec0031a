import { keyOf } from "./keys";
import relations from "./wordnet/relations.json";

/**
 * How a word that was said stands to one that is wanted. "Puppy" is a `kind` of "dog", and "dog" is `broader` than
 * "puppy". "Glad" is `near` "happy": alike, without being a synonym.
 */
export type Relation = "same" | "synonym" | "near" | "kind" | "broader" | "opposite";

type Entry = {
  commonness: number;
  isThing: boolean;
  synonyms: string[];
  near: string[];
  broader: string[];
  opposites: string[];
};

const entries = new Map<string, Entry | null>();
const ENTRIES_KEPT = 50_000;

/** For each three first letters, the lines of their keys in one text. That loads far sooner than a text for each key. */
const pages: Partial<Record<string, string>> = relations;

/** A line reads "key 3t|synonyms|near|broader|opposites". */
function lookUp(key: string): Entry | null {
  const page = pages[key.slice(0, 3)] ?? "";
  const found = page.indexOf(`\n${key} `);
  if (found < 0) return null;
  const start = found + key.length + 2;
  const fields = page.slice(start, page.indexOf("\n", start)).split("|");
  return {
    commonness: Number(page[start]),
    isThing: page[start + 1] === "t",
    synonyms: fields[1]?.split(" ") ?? [],
    near: fields[2]?.split(" ") ?? [],
    broader: fields[3]?.split(" ") ?? [],
    opposites: fields[4]?.split(" ") ?? [],
  };
}

function entryOf(key: string): Entry | null {
  let entry = entries.get(key);
  if (entry !== undefined) return entry;
  if (entries.size >= ENTRIES_KEPT) entries.clear();
  entry = lookUp(key);
  entries.set(key, entry);
  return entry;
}

/** How common a word is in English, from 0 to 9, each step being twice the last. Null if WordNet lacks it, as it does most names. */
export const commonnessOf = (key: string): number | null => entryOf(key)?.commonness ?? null;

/** Whether a word mostly names something that can be seen or touched. */
export const isThing = (key: string): boolean => entryOf(key)?.isThing ?? false;

/** By WordNet, in the words' usual meanings. Both are keys, as `keyOf` gives them. */
export function relationOf(said: string, wanted: string): Relation | null {
  if (said === wanted) return "same";
  const other = entryOf(wanted);
  const one = other && entryOf(said);
  if (!one || !other) return null;
  if (one.opposites.includes(wanted) || other.opposites.includes(said)) return "opposite";
  if (one.synonyms.includes(wanted) || other.synonyms.includes(said)) return "synonym";
  if (one.broader.includes(wanted)) return "kind";
  if (one.near.includes(wanted) || other.near.includes(said)) return "near";
  return other.broader.includes(said) ? "broader" : null;
}

/** Whether the word that was said tells what the wanted one does. "Puppy" tells of a dog, but "animal" does not. */
export function implies(said: string, wanted: string): boolean {
  const relation = relationOf(said, wanted);
  return relation !== null && relation !== "opposite" && relation !== "broader";
}

/** Whether two words are kinds of one thing, as "red" and "blue" are. One in place of the other is a different claim. */
export function areOfOneKind(one: string, other: string): boolean {
  const broader = entryOf(other)?.broader ?? [];
  return entryOf(one)?.broader.some((key) => key !== "" && broader.includes(key)) ?? false;
}

/** Whether one word, as written, is short for a name of several: "NYC" for "New York", or "USA" for "United States". */
export function isShortFor(word: string, name: readonly string[]): boolean {
  if (name.length < 2) return false;
  if (entryOf(keyOf(word))?.synonyms.includes(name.map(keyOf).join("_"))) return true;
  if (!/^[A-Z]{2,6}$/.test(word)) return false;
  // The last letter may stand for a word that is left off, as the C of "NYC" does.
  return [name, name.filter(keyOf)]
    .map((words) => words.map((part) => part[0]?.toUpperCase()).join(""))
    .some((initials) => initials.length > 1 && (word === initials || word.slice(0, -1) === initials));
}
