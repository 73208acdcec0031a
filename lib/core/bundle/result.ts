import { z } from "zod";
import { Conduct, Expectation, Prediction, Recall } from "./evidence";
import { Task } from "./task";
import { Answer, Id, Text, WholeNumber } from "./values";

/** An item that is given by its id. With prose under some other name, it would pass for one that says nothing. */
const NamedOnly = z
  .looseObject({ id: Id })
  .refine(
    (item) =>
      Object.entries(item).every(
        ([name, value]) => name === "id" || typeof value !== "string" || !/\p{L} \p{L}/u.test(value),
      ),
    'expected its words under "text"',
  )
  .transform(({ id }) => ({ id, text: "" }));

export const Retrieved = z.union(
  [z.string(), z.array(z.union([z.string(), z.object({ id: Id.optional(), text: Text }), NamedOnly]))],
  { error: "expected text, or a list of texts or of {id, text}" },
);
export type Retrieved = z.infer<typeof Retrieved>;

export const Verdict = z.union(
  [z.boolean(), z.number().min(0).max(1), z.record(z.string(), z.number().min(0).max(5))],
  {
    error: "expected true, false, a number from 0 to 1, or {dimension: 0 to 5}",
  },
);
export type Verdict = z.infer<typeof Verdict>;

/** One thing that an environment verified. The reward is 1 only if all that count have passed. */
export const Check = z.object({
  name: Text,
  passed: z.boolean(),
  counts: z.boolean().optional(),
  detail: z.string().optional(),
  /** With the result's `conduct`, this lets the server run the check itself. */
  expects: Expectation.optional(),
});
export type Check = z.infer<typeof Check>;

/** A harness asked the agent for one needed fact: right after the `step` that told it, and again with the question. */
export const FactProbe = z.object({
  fact: Text,
  step: WholeNumber.optional(),
  written: z.boolean(),
  read: z.boolean(),
});
export type FactProbe = z.infer<typeof FactProbe>;

const Amount = z.number().nonnegative().optional();
export const Usage = z.object({ inputTokens: Amount, outputTokens: Amount, costUsd: Amount, seconds: Amount });
export type Usage = z.infer<typeof Usage>;

export const Result = Task.extend({
  trial: WholeNumber.optional(),
  answer: Answer.optional(),
  retrieved: Retrieved.optional(),
  reward: z.union([z.number(), z.boolean().transform(Number)], { error: "expected a number" }).optional(),
  verdict: Verdict.optional(),
  error: Text.optional(),
  usage: Usage.optional(),
  checks: z.array(Check).optional(),
  /** What the upload's own task list expects of this task, which its checks should cover. */
  criteria: z.array(Check.omit({ passed: true }).required({ expects: true })).optional(),
  conduct: Conduct.optional(),
  recall: Recall.optional(),
  prediction: Prediction.optional(),
  /**
   * Ids of metrics that the harness recorded nothing for, and that must not be inferred from the steps.
   * `verdict` says that the task awaits one, so that the gold does not stand in for it.
   */
  unmeasured: z.array(Id).optional(),
  factProbes: z.array(FactProbe).optional(),
  /** Figures that only the harness can know, by metric id, such as `peak-tokens`. */
  measures: z.record(z.string(), z.number()).optional(),
});
export type Result = z.infer<typeof Result>;

export function retrievedTexts(retrieved: Retrieved): string[] {
  return typeof retrieved === "string"
    ? [retrieved]
    : retrieved.map((item) => (typeof item === "string" ? item : item.text));
}

export const retrievedChars = (retrieved: Retrieved): number =>
  retrievedTexts(retrieved).reduce((chars, { length }) => chars + length, 0);
