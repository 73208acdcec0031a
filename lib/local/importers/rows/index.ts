import type { Importer } from "../importer";
import { withUnreadFiles } from "../unread-files";
import { surveyUpload } from "./batches";
import { sheetsIn } from "./choose";
import type { Refiner } from "./placement";
import { runsOf } from "./runs";
import { mayHoldRows } from "./source";

export type { Refiner } from "./placement";

/** Reads results from any JSON, JSON Lines or table. It would take many other formats' files, so it is tried last. */
export const rowsImporter = (refiners: Record<string, Refiner>): Importer => ({
  id: "table",
  name: "rows of results in JSON, JSON Lines or a table, as LoCoMo's and LongMemEval's harnesses write them",
  signature: ["task", "question", "answer", "gold"],
  recognises: ({ files }) => files.some(mayHoldRows),
  async read(upload, declared, context) {
    const surveyed = await surveyUpload(upload, declared, context);
    const { source, faults } = surveyed;
    const runs = await runsOf(await sheetsIn(surveyed), refiners[source.guide.benchmark?.id ?? ""]);
    return withUnreadFiles(runs, faults);
  },
});
