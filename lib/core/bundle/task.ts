import { z } from "zod";
import { Answer, Id, Metadata, Text, WholeNumber } from "./values";

export const Fact = z.object({
  text: Text,
  /** The step that told it. */
  step: WholeNumber.optional(),
  /** The older value that it replaces. */
  replaces: Text.optional(),
  /** Whose fact it is, where an episode speaks of several people. */
  subject: Text.optional(),
});
export type Fact = z.infer<typeof Fact>;

const Options = z.union(
  [
    z.array(z.union([Text, z.object({ text: Text }).transform(({ text }) => text)])),
    z
      .record(z.string(), Text)
      .transform((byLetter) => Object.entries(byLetter).sort(([a], [b]) => a.localeCompare(b, "en")))
      .refine((pairs) => pairs.every(([letter], at) => letter.toUpperCase() === String.fromCharCode(65 + at)))
      .transform((pairs) => pairs.map(([, text]) => text)),
  ],
  { error: 'expected a JSON list of texts, or {"A": …, "B": …}' },
);

/** What is known of a task before it is answered. A key says it; without a key, the upload may. */
export const Task = z.object({
  task: Id,
  track: Id.optional(),
  ability: Id.optional(),
  slices: z.record(z.string(), Text).optional(),
  episode: Id.optional(),
  step: WholeNumber.optional(),
  cluster: Id.optional(),
  question: Text.optional(),
  gold: Answer.optional(),
  grader: Id.optional(),
  facts: z.array(Fact).optional(),
  protected: z.array(Text).optional(),
  required: z.array(Text).optional(),
  /** The options of a multiple-choice question, in the order A, B, C. */
  options: Options.optional(),
  /** Ids of the turns or sessions that hold the answer. */
  evidence: z.array(Id).optional(),
  /** The right answer is to say that there is none. */
  unanswerable: z.boolean().optional(),
  metadata: Metadata.optional(),
});
export type Task = z.infer<typeof Task>;

export const KeyTask = Task.extend({
  track: Id,
  /** Why an erratum took the task out. It is then neither scored, missing nor unknown. */
  excluded: z.string().optional(),
});
export type KeyTask = z.infer<typeof KeyTask>;
