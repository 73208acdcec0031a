import { z } from "zod";

/** What a field of a result file can be used as. */
export const Role = z.enum([
  "task",
  "question",
  "answer",
  "gold",
  "verdict",
  "reward",
  "retrieved",
  "retrievedIds",
  "system",
  "error",
  "track",
  "trial",
  "ability",
  "episode",
  "step",
  "cluster",
  "grader",
  "inputTokens",
  "outputTokens",
  "costUsd",
  "seconds",
  "milliseconds",
]);
export type Role = z.infer<typeof Role>;

/** The roles that an owner can assign, each with the declared field that does it. */
export const DECLARED_ROLES = [
  ["task", "taskColumn"],
  ["question", "questionColumn"],
  ["answer", "answerColumn"],
  ["gold", "goldColumn"],
  ["verdict", "verdictColumn"],
  ["retrieved", "retrievedColumn"],
  ["system", "systemColumn"],
] as const;

/** Declared in place of a field's name, to say that no field has the role. */
export const NO_FIELD = "none";

/** The start of the path of a field that stands around a row, and not in it. */
export const AROUND = "(parent)";

/** How a run's files were read, where that had to be worked out. A nested field is named by its path, with dots. */
export const Reading = z.object({
  files: z.array(z.string()),
  /** `by` says what decided: the owner, the benchmark's mapping, the field's name, or its values. */
  roles: z.array(z.object({ role: Role, field: z.string(), by: z.enum(["declared", "mapping", "name", "values"]) })),
  /** Fields that look like an answer, a verdict or retrieved text, and have no role. */
  unusedFields: z.array(z.string()),
  unusedFiles: z.array(z.string()),
  /** How many files the two lists leave out, as each holds only its first hundred. */
  moreFiles: z.object({ used: z.int(), unused: z.int() }).optional(),
  /** The fields that the owner can choose from. */
  fields: z.array(z.string()),
});
export type Reading = z.infer<typeof Reading>;
