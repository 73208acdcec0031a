import { z } from "zod";
import { idsIn } from "./run-list";

const TWO_IDS = "expected two ids, the reference and the new run, with a comma between";

export const CompareQuery = z.object({
  runs: z
    .string()
    .transform(idsIn)
    .pipe(z.tuple([z.string(TWO_IDS), z.string(TWO_IDS)], TWO_IDS))
    .describe("The reference's id, a comma, and the new run's."),
  metric: z.string().max(200).optional().describe("By default, each track's headline."),
  siblings: z.stringbool().default(false).describe("Also compare the other runs of the two uploads, under `others`."),
});
