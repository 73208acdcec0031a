import { z } from "zod";
import { Text } from "./values";

const Arguments = z.record(z.string(), z.unknown());

/** Something that an agent must do: call a tool, or say a text. */
export const Expectation = z.union([
  z.object({
    call: z.string(),
    arguments: Arguments,
    /** The arguments that must agree. Those of the actual call if absent. */
    compare: z.array(z.string()).optional(),
  }),
  z.object({ say: Text }),
]);
export type Expectation = z.infer<typeof Expectation>;

/** What an agent did, as far as it is on record, so that expectations can be tested again. */
export const Conduct = z.object({
  calls: z.array(z.object({ name: z.string(), arguments: Arguments })).optional(),
  said: z.array(z.string()).optional(),
});
export type Conduct = z.infer<typeof Conduct>;

/** The outcomes within a task that has several questions and a list of facts to recall. */
export const Recall = z.object({
  /** They were found by the keyword rule and not by a model, so the server can redo them. */
  byKeywords: z.boolean().optional(),
  questions: z.array(z.object({ id: Text, score: z.number() })),
  facts: z.array(z.object({ id: Text, recalled: z.boolean(), confidence: z.number().optional() })),
});
export type Recall = z.infer<typeof Recall>;

/** A reward model's opinion of one compaction, beside the truth. */
export const Prediction = z.object(
  {
    probSafe: z.number().min(0).max(1),
    safe: z.boolean(),
    /** The confidence from which the model's opinion is acted on. */
    threshold: z.number().optional(),
  },
  { error: 'expected {probSafe, safe}; the reply belongs in "answer", and the right one in "gold"' },
);
export type Prediction = z.infer<typeof Prediction>;
