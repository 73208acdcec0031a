import { z } from "zod";

export const Slug = z
  .string()
  .regex(/^[a-z0-9][\w.^-]*$/i, "expected letters, digits, dots and hyphens")
  .max(80);

export const Metric = z.strictObject({
  id: Slug,
  name: z.string(),
  description: z.string().default(""),
  /** Null where there is no upper bound. */
  range: z.tuple([z.number(), z.number()]).nullable().default([0, 1]),
  direction: z.enum(["higher", "lower", "neither"]).default("higher"),
  unit: z.enum(["percent", "number", "ratio", "tokens"]).default("percent"),
  /** The grader that measures it. The task's own if absent. */
  grader: z.string().optional(),
  /** Which of that grader's measures it is. */
  measure: z.string().default("score"),
  /** Graders that can redo it from evidence. The first that can decides, and the upload's own value is checked. */
  redoneBy: z.array(z.string()).optional(),
  /** The benchmark's own rule can give a task a value outside the range, and counts it as it is. */
  overshoots: z.boolean().optional(),
  /** How tasks become one figure. All but the mean need a `prediction` on each result. */
  aggregation: z.enum(["mean", "auroc", "ece", "safe-f1", "harmful-f1"]).default("mean"),
  /** Folds a task's trials into the chance that this many all succeed, and not into their mean. */
  passes: z.int().positive().optional(),
  /** False for a foreign rule that is computed only to check claims made under it. */
  listed: z.boolean().default(true),
});
export type Metric = z.infer<typeof Metric>;
