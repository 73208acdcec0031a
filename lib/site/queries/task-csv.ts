import { stringify } from "csv-stringify/sync";
import { textOf } from "@/lib/core/bundle";
import type { Pack, TaskFilter } from "@/lib/local/pack";
import { packOf } from "./pack";
import type { RunView } from "./run";

const BATCH = 200;

/** A cell that starts like a formula is written as text, so that an uploaded answer cannot run in a spreadsheet. */
const csvLines = (rows: unknown[][]): string =>
  stringify(rows, { escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n]/ });

function* linesOf(pack: Pack, filter: TaskFilter): Generator<string> {
  const { metrics } = pack.overview.facets(filter.track);
  // Excel reads UTF-8 only after a byte-order mark.
  yield `\uFEFF${csvLines([["task", "trial", "track", "episode", "ability", "question", "gold", "answer", "status", ...metrics, "cause", "step"]])}`;
  const batch: unknown[][] = [];
  for (const row of pack.rows(filter)) {
    const { task, result } = pack.lines(row);
    const texts = [task.question, task.gold, result?.answer].map(textOf);
    batch.push([
      row.id,
      row.trial,
      row.track,
      row.episode,
      row.ability,
      ...texts,
      row.status,
      ...metrics.map((id) => row.scores[id]),
      row.cause,
      row.causeStep,
    ]);
    if (batch.length === BATCH) yield csvLines(batch.splice(0));
  }
  yield csvLines(batch);
}

/** Every task that passes a filter, whole and in the order of the upload. */
export async function taskCsv(run: RunView, filter: TaskFilter): Promise<Iterable<string>> {
  return linesOf(await packOf(run), filter);
}
