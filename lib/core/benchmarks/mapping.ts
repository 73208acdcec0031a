import { z } from "zod";
import { Role } from "@/lib/core/bundle/reading";

/** Fields, the likeliest first. Each is its own name, or the end of its path, as in `metadata.model`. */
const Names = z.array(z.string().min(1));

/**
 * Text in which `{name}` stands for a field of the row, of an object around it, or of the file's header. `{a|b}` is the
 * first of those that there is, and `{(line)}` the row's line, counted from 0.
 */
const Template = z.string().min(1);

const Pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, "expected a regular expression");

/** The file's words and ours. `*` stands for any other word, or none, and `"*": "*"` keeps those as they are. */
const Words = z.record(z.string(), z.union([z.string(), z.number()]));

/** A template, or one whose text is then worked on, in the order of these fields. */
const Formula = z.union([
  Template,
  z.strictObject({
    from: Template,
    /** Keeps the pattern's first group, or else its whole match. With no match there is no value. */
    match: Pattern.optional(),
    plus: z.int().optional(),
    /** Divides by this, and rounds down. */
    per: Template.optional(),
    modulo: z.int().positive().optional(),
    values: Words.optional(),
  }),
]);
export type Formula = z.infer<typeof Formula>;

/** What a mapping can set, in the order in which it is worked out. A later formula can use an earlier one, as `{(track)}`. */
export const Settable = z.enum([
  "track",
  "ability",
  "task",
  "episode",
  "cluster",
  "step",
  "question",
  "retrieved",
  "unanswerable",
]);

const RowRules = z.strictObject({
  /** These replace the names that the reader knows for a role. With an empty list, no name gives the role. */
  fields: z.partialRecord(Role, Names).optional(),
  /** Further fields for templates to name. Each can use those before it. */
  derive: z.record(z.string(), Formula).optional(),
  /** For what no single field holds. Where a formula gives no value, the role's own field stands. */
  set: z.partialRecord(Settable, Formula).optional(),
  /** A verdict that only `*` covers is one on which the judge failed. */
  values: z.partialRecord(z.enum(["track", "ability", "verdict"]), Words).optional(),
  slices: z.record(z.string(), Formula).optional(),
  /** The harness's own figures for a task, by the measure's id. */
  measures: z.record(z.string(), Formula).optional(),
  /** The paths of the facts that a task needs, which may lead through lists. With an empty list it needs none. */
  facts: Names.optional(),
});
export type RowRules = z.infer<typeof RowRules>;

/** One kind of row: those in a list of this name whose fields have the patterns of `where`. */
const List = RowRules.extend({ name: z.string().min(1), where: z.record(z.string(), Pattern).optional() });
export type List = z.infer<typeof List>;

/** What the records of a list say about a session. All but the two templates are paths, which may lead through lists. */
const SessionRules = z.strictObject({
  list: z.string().min(1),
  episode: Template,
  step: Template,
  time: z.string().optional(),
  messages: z.string().optional(),
  /** The texts that were added to memory. One that it already holds is not added again. */
  memories: z.string().optional(),
  /** A fact that was told, and the older one that it replaces. */
  fact: z.string().optional(),
  replaces: z.string().optional(),
});
export type SessionRules = z.infer<typeof SessionRules>;

const Total = z.strictObject({
  metric: z.string(),
  /** A pattern for the end of the total's path in the file, without its category. */
  at: Pattern.optional(),
  /** In place of `at`: the total is the mean of this field over the rows. */
  meanOf: z.string().optional(),
  /** It is a sum, or a percentage. Otherwise it is a mean, or a percentage if it is above 1. */
  unit: z.enum(["sum", "percent"]).optional(),
  track: z.string().optional(),
  slice: z.strictObject({ name: z.string(), value: z.string() }).optional(),
  /** Why it can only be shown. */
  unchecked: z.string().optional(),
});
export type Total = z.infer<typeof Total>;

/** What the reader of rows cannot work out alone about a benchmark's result files. All of it is optional. */
export const Mapping = RowRules.extend({
  /**
   * How its files are known when no benchmark is declared: by any one of these. Each gives a pattern for a value of
   * each field that it names, or null for a field that must be absent. `*` is any field.
   */
  signs: z.array(z.record(z.string(), Pattern.nullable())).optional(),
  /** Patterns for a file's path, with the upload's name before it. Each named group becomes a field around its rows. */
  paths: z.array(Pattern).optional(),
  /** Where a file has several kinds of row: each kind to read, with its own rules. A row is of the first that fits. */
  lists: z.array(List).optional(),
  /** Where the files hold a run's sessions. Of several files with one episode, that with the first of these lists counts. */
  sessions: z.array(SessionRules).optional(),
  /** A field that names a line of JSON Lines. A later line with the same name is passed over, with a warning. */
  oncePer: z.string().optional(),
  /** A row with the id of an earlier one is another task, and gets a count after its id. */
  countsRepeats: z.boolean().optional(),
  /** Fields of the file's header. They are tried before the names that the reader knows. */
  about: z.partialRecord(z.enum(["system", "reasoner", "judge", "track", "mode"]), Names).optional(),
  totals: z.array(Total).optional(),
  /** Other spellings of the key's ids, for rows that have no question. `$1` is the pattern's first group. */
  idAliases: z.array(z.strictObject({ pattern: Pattern, id: z.string() })).optional(),
  retrievedAtMost: z.int().positive().optional(),
});
export type Mapping = z.infer<typeof Mapping>;
