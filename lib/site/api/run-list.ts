import { z } from "zod";

/** The ids in a `runs` parameter, which has commas between them. */
export const idsIn = (given: string): string[] => given.split(",").flatMap((id) => id.trim() || []);

const distinctIdsIn = (given: string | string[]): string[] => [...new Set([given].flat().flatMap(idsIn))];

/** For a page, where a form repeats the parameter, and no run need be chosen yet. */
export const RunIds = z
  .union([z.string(), z.array(z.string())])
  .default([])
  .transform(distinctIdsIn);

/** For the API, which refuses an empty or a long list. */
export const runList = (most: number): z.ZodType<string[], string> =>
  z
    .string()
    .transform(distinctIdsIn)
    .pipe(z.array(z.string()).min(1, "expected a run's id").max(most, `expected at most ${most} runs`))
    .describe(`The ids of up to ${most} runs, with commas between.`);

export const PermanentLink = z
  .string()
  .optional()
  .describe("The id of a board's permanent link, whose scorings are taken in place of today's.");
