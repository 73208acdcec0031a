import { z } from "zod";
import { Baseline } from "./manifest";

const Field = z.string().trim().min(1).max(200);
const Choice = z.union([z.boolean(), z.stringbool()]);

/** What a submitter says about an upload, by form, flag or query parameter. It overrides what the files say. */
export const Declared = z.object({
  benchmark: Field.optional(),
  track: Field.optional(),
  system: Field.optional(),
  reasoner: Field.optional(),
  baseline: Baseline.optional(),
  judge: Field.optional(),
  mode: Field.optional(),
  organization: Field.optional(),
  /** The owner's choice to rank an incomplete run, with its missing and ungraded tasks at the worst value. */
  countMissingAsWrong: Choice.optional(),
  /** The owner's choice to let the server's figures stand in place of claims that differ. */
  acceptServerFigures: Choice.optional(),
  /** For a plain table whose columns are not obvious: the name of the column that holds each part. */
  taskColumn: Field.optional(),
  answerColumn: Field.optional(),
  goldColumn: Field.optional(),
  verdictColumn: Field.optional(),
});
export type Declared = z.infer<typeof Declared>;
