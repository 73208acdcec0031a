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

const RowRules = z.strictObject({
  /** These replace the names that the reader knows for a role. With an empty list, no name gives the role. */
  fields: z.partialRecord(Role, Names).optional(),
  /** For what no single field holds. */
  set: z.partialRecord(z.enum(["task", "track", "ability", "episode", "cluster", "step"]), Template).optional(),
  /** The file's words and ours. `*` stands for any other word, and `"*": "*"` keeps those as they are. */
  values: z
    .partialRecord(z.enum(["track", "ability", "verdict"]), z.record(z.string(), z.union([z.string(), z.number()])))
    .optional(),
  slices: z.record(z.string(), Template).optional(),
  /**
   * The field that holds each of the harness's own figures for a task, by the measure's id. `field=A|B` is 1 where the
   * field has one of those values, and otherwise 0.
   */
  measures: z.record(z.string(), z.string()).optional(),
});
export type RowRules = z.infer<typeof RowRules>;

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
  /** Where a file has several kinds of row: the name of each list to read, with the rules that are its own. */
  lists: z.record(z.string(), RowRules).optional(),
  /** Fields of the file's header. They are tried before the names that the reader knows. */
  about: z.partialRecord(z.enum(["system", "reasoner", "judge", "track", "mode"]), Names).optional(),
  totals: z.array(Total).optional(),
  /** Other spellings of the key's ids, for rows that have no question. `$1` is the pattern's first group. */
  idAliases: z.array(z.strictObject({ pattern: Pattern, id: z.string() })).optional(),
  retrievedAtMost: z.int().positive().optional(),
});
export type Mapping = z.infer<typeof Mapping>;
