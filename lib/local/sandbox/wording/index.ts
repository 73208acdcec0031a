import { z } from "zod";
import askData from "./asks.json";
import relationData from "./relations.json";
import vocabulary from "./vocabulary.json";

/** Turns of talk, the user's first and then alternating. */
export type Exchange = readonly string[];
const Exchanges = z.array(z.array(z.string())).default([]);

/** What can be true of a subject: one word of kind `of` has one word of kind `kind` at a time. */
const Relation = z.strictObject({
  of: z.string(),
  kind: z.string(),
  /** How a memory writes it down, and how a reply says it. */
  note: z.string(),
  say: z.string().default(""),
  /** How it is first told, changed and repeated, and how the old value or someone else's comes up. */
  tell: Exchanges,
  change: Exchanges,
  again: Exchanges,
  aside: Exchanges,
  hearsay: Exchanges,
});

/** A kind of question. Each field of its answer lies at the end of a path of relations. */
const Ask = z.strictObject({
  reply: z.enum(["value", "earlier", "fields", "sequence", "choice", "prose"]),
  wordings: z.array(z.string()),
  format: z.string(),
  paths: z.record(z.string(), z.tuple([z.string()], z.string())),
  opening: z.string().default(""),
});
export type Ask = z.infer<typeof Ask>;

export const relations = z.record(z.string(), Relation).parse(relationData);
export const asks = z.record(z.string(), Ask).parse(askData);
export const kinds: Record<string, string[]> = vocabulary.kinds;
/** The option that each clue to a taste points to. */
export const suggestions: Record<string, string> = vocabulary.suggestions;
export const synonyms: Record<string, string[]> = vocabulary.synonyms;
export const { hedges, confidences, stopWords } = vocabulary;

export const UNKNOWN = "unknown";
export const SLOT = /\{(\w+)\}/g;
export type Slots = Record<string, string | undefined>;

export function named<T>(table: Record<string, T | undefined>, name: string): T {
  const found = table[name];
  if (found === undefined) throw new Error(`The sandbox's wording has no "${name}".`);
  return found;
}

export const valuesOf = (relation: string): string[] => named(kinds, named(relations, relation).kind);

export const fill = (template: string, slots: Slots): string => template.replace(SLOT, (_, name) => named(slots, name));
