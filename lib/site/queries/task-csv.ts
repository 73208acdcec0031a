import { stringify } from "csv-stringify/sync";
import { ownValue } from "@/lib/core/boards";
import { textOf } from "@/lib/core/bundle";
import { valueIn } from "@/lib/core/parameters";
import type { NotedRow, Pack, TaskFilter, TaskOrder } from "@/lib/local/pack";
import { Refusal } from "@/lib/site/store/refusal";
import type { ComparedRun } from "./comparison";
import { notedPackOf } from "./noted-pack";
import type { RunView } from "./run";

const BATCH = 200;

/** Text that starts like a formula is marked as text, so that it cannot run in a spreadsheet. A plain number is left as it is. */
const inert = (text: string): string =>
  /^[=+\-@\t\r＝＋－＠]/.test(text) && !/^-\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) ? `'${text}` : text;

/** Spreadsheets in many countries split at a semicolon or a tab, so cells with those are quoted too. */
const csvLines = (rows: unknown[][]): string =>
  stringify(rows, { cast: { string: inert }, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });

type List = TaskFilter & TaskOrder;
/** A run's tasks, and the cells that start each of its rows. */
type Source = { pack: Pack; notes: NotedRow[]; lead: unknown[] };

const BEFORE_SCORES = ["task", "trial", "track", "episode", "ability", "question", "gold", "answer", "status"];
const AFTER_SCORES = ["cause", "step", "miss", "corrected_cause", "note"];
/** An upload may give each task a slice of its own, so the columns for slices need a limit. */
const MOST_SLICES = 50;

/** One table for all these runs. A run that lacks a metric or a slice has empty cells there. */
function* tableOf(leadColumns: readonly string[], sources: readonly Source[], list: List): Generator<string> {
  const facets = sources.map(({ pack }) => pack.overview.facets(list.track));
  const metrics = [...new Set(facets.flatMap((found) => found.metrics))];
  const slices = [...new Set(facets.flatMap((found) => found.slices.map(({ name }) => name)))].slice(0, MOST_SLICES);
  const header = [...leadColumns, ...BEFORE_SCORES, ...metrics, ...AFTER_SCORES, ...slices.map((id) => `slice.${id}`)];
  // Excel reads UTF-8 only after a byte-order mark.
  yield `\uFEFF${csvLines([header])}`;
  const batch: unknown[][] = [];
  for (const { pack, notes, lead } of sources) {
    const noteOn = new Map(notes.map((note) => [note.row.n, note]));
    for (const row of pack.sortedRows({ ...list, notes })) {
      const { task, result } = pack.lines(row);
      const note = noteOn.get(row.n);
      const texts = [task.question, task.gold, result?.answer].map(textOf);
      const names = [row.id, row.trial, row.track, row.episode, row.ability];
      const scores = metrics.map((id) => ownValue(row.scores, id));
      const diagnosis = [row.cause, row.causeStep, row.miss, note?.cause, note?.text];
      const sliceValues = slices.map((id) => ownValue(row.slices, id));
      batch.push([...lead, ...names, ...texts, row.status, ...scores, ...diagnosis, ...sliceValues]);
      if (batch.length === BATCH) yield csvLines(batch.splice(0));
    }
  }
  yield csvLines(batch);
}

/** Every task that passes a filter, whole and in the list's order, with its owner's note. */
export async function taskCsv(run: RunView, list: List): Promise<Iterable<string>> {
  return tableOf([], [{ ...(await notedPackOf(run)), lead: [] }], list);
}

/** The same for several runs, with each run's name and parameters on its rows. All are checked before a row is sent. */
export async function runsTaskCsv(runs: readonly ComparedRun[], list: List): Promise<Iterable<string>> {
  const withheld = runs.find(({ scoring }) => !scoring.canSeeTasks);
  if (withheld)
    throw new Refusal("forbidden", `A hidden key graded run ${withheld.id}, so its tasks are not shown. Leave it out.`);
  const parameters = [...new Set(runs.flatMap(({ scoring }) => Object.keys(scoring.report.parameters)))].sort();
  const sources: Source[] = [];
  for (const run of runs) {
    const { system, reasoner, benchmark, synthetic, parameters: values } = run.scoring.report;
    const lead = [run.id, system, reasoner, benchmark, String(synthetic)];
    sources.push({ ...(await notedPackOf(run)), lead: [...lead, ...parameters.map((name) => valueIn(values, name))] });
  }
  const columns = ["run", "system", "reasoner", "benchmark", "synthetic", ...parameters.map((name) => `param.${name}`)];
  return tableOf(columns, sources, list);
}
