import { stringify } from "csv-stringify/sync";
import { textOf } from "@/lib/core/bundle";
import type { TaskFilter, TaskOrder } from "@/lib/local/pack";
import { notedPackOf } from "./noted-pack";
import type { RunView } from "./run";

const BATCH = 200;

/** Text that starts like a formula is marked as text, so that it cannot run in a spreadsheet. A plain number is none. */
const inert = (text: string): string =>
  /^[=+\-@\t\r＝＋－＠]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text;

/** Spreadsheets in many countries split at a semicolon or a tab, so cells with those are quoted too. */
const csvLines = (rows: unknown[][]): string =>
  stringify(rows, { cast: { string: inert }, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });

/** Every task that passes a filter, whole and in the list's order, with its owner's note. */
export async function taskCsv(run: RunView, list: TaskFilter & TaskOrder): Promise<Iterable<string>> {
  const { pack, notes } = await notedPackOf(run);
  const { metrics } = pack.overview.facets(list.track);
  const noteOn = new Map(notes.map((note) => [note.row.n, note]));
  const before = ["task", "trial", "track", "episode", "ability", "question", "gold", "answer", "status"];
  const after = ["cause", "step", "miss", "corrected_cause", "note"];

  function* lines(): Generator<string> {
    // Excel reads UTF-8 only after a byte-order mark.
    yield `\uFEFF${csvLines([[...before, ...metrics, ...after]])}`;
    const batch: unknown[][] = [];
    for (const row of pack.sortedRows({ ...list, notes })) {
      const { task, result } = pack.lines(row);
      const note = noteOn.get(row.n);
      const texts = [task.question, task.gold, result?.answer].map(textOf);
      const names = [row.id, row.trial, row.track, row.episode, row.ability];
      const diagnosis = [row.cause, row.causeStep, row.miss, note?.cause, note?.text];
      batch.push([...names, ...texts, row.status, ...metrics.map((id) => row.scores[id]), ...diagnosis]);
      if (batch.length === BATCH) yield csvLines(batch.splice(0));
    }
    yield csvLines(batch);
  }
  return lines();
}
