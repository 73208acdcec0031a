import { z } from "zod";

/** A query parameter that lists runs, with commas between their ids. */
export const runList = (most: number): z.ZodType<string[], string> =>
  z
    .string()
    .transform((ids) => [...new Set(ids.split(",").map((id) => id.trim()))].filter(Boolean))
    .pipe(z.array(z.string()).min(1, "expected a run's id").max(most, `expected at most ${most} runs`))
    .describe(`The ids of up to ${most} runs, with commas between.`);

export const PermanentLink = z
  .string()
  .optional()
  .describe("The id of a board's permanent link, whose scorings are taken in place of today's.");
