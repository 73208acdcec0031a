import type { BundleRecord, Notice, Place } from "@/lib/core/bundle";
import type { Fields, UploadFile } from "@/lib/local/files";
import { noticed } from "../foreign";
import type { Joined } from "./join";
import { Placer, type Refiner } from "./placement";
import { type Row, RowReader } from "./row";
import { Sessions } from "./sessions";
import { rowsOf, type Sheet } from "./sheets";
import type { RowSource } from "./source";
import type { Stated } from "./stated";
import { Totals } from "./totals";
import type { Trouble } from "./verdicts";

export type RunParts = Joined & {
  source: RowSource;
  /** The run's own files and the summaries beside them, each with what it says besides rows. */
  headers: { file: UploadFile; header: Fields; stated: Stated[] }[];
  isAlone: boolean;
  refiner?: Refiner;
};

/** A sheet's rows. One that only logs a search joins the later row that answers its task. */
export async function* readSheet(sheet: Sheet, headers: Fields[], source: RowSource): AsyncGenerator<Row[]> {
  const reader = new RowReader(sheet, headers);
  const searches = new Map<string, Row>();
  const isAnswered = sheet.cast.rules && sheet.cast.has("answer", "verdict");
  for await (const found of rowsOf(sheet, source)) {
    const rows: Row[] = [];
    for (const one of found) {
      const row = reader.read(one);
      if (!row) continue;
      const { task, answer, verdict, error, measures } = row.result;
      if (isAnswered && (answer ?? verdict ?? error ?? measures) === undefined) {
        searches.set(task, row);
        continue;
      }
      const search = searches.size ? searches.get(task) : undefined;
      if (search && searches.delete(task)) row.result.retrieved ??= search.result.retrieved;
      rows.push(row);
    }
    yield rows;
  }
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function repeatedLines(places: Place[] = [], name = ""): BundleRecord[] {
  const message = `The file has ${counted(places.length, "line")} with the "${name}" of an earlier one. Only the first counts.`;
  const remedy = "A harness may append when it is run again. Remove the line that should not count.";
  return places
    .slice(0, 1)
    .map((place) => noticed({ code: "repeated-line", severity: "warning", message, remedy }, place));
}

type Findings = { track?: string; notices: Notice[]; onlyRetrieved: boolean };

export async function* recordsOf(
  { sheets, rows, source, headers, refiner }: RunParts,
  { track, notices, onlyRetrieved }: Findings,
): AsyncGenerator<BundleRecord> {
  const [first] = sheets;
  const { guide, rules } = first.cast;
  const files = [...new Set(sheets.flatMap((sheet) => sheet.files))];
  for (const notice of notices) yield noticed(notice, { file: null });
  for (const { cast, files } of sheets)
    for (const question of cast.questions) yield noticed(question, { file: files[0]?.path ?? null });
  for (const file of files) yield* repeatedLines(source.repeats.get(file), guide.mapping.oncePer);
  const sessions = new Sessions((rules && guide.mapping.sessions) || []);
  yield* sessions.steps(files);

  const placer = new Placer(guide, track, rules ? refiner : undefined);
  const totals = new Totals(sheets);
  const troubles = new Map<string, Trouble & { rows: number; place: Place }>();
  const recordOf = ({ result, place, trouble }: Row): BundleRecord => {
    totals.see(result);
    if (trouble) {
      const known = troubles.get(trouble.problem) ?? { ...trouble, rows: 0, place };
      troubles.set(trouble.problem, { ...known, rows: known.rows + 1 });
    }
    return { kind: "result", result, place };
  };
  // Placing changes a result, and a run's records may be asked for twice.
  const held = rows && [rows.map((row) => ({ ...row, result: { ...row.result } }))];
  for await (const some of held ??
    readSheet(
      first,
      headers.map(({ header }) => header),
      source,
    )) {
    for (const row of some) {
      if (onlyRetrieved) Object.assign(row.result, { answer: undefined, verdict: undefined });
      if (guide.mapping.sessions) sessions.date(row.result);
      if (placer.place(row)) yield recordOf(row);
    }
  }
  for (const row of placer.finish()) yield recordOf(row);
  yield* placer.notices;
  for (const { code, problem, remedy, rows, place } of troubles.values())
    yield noticed({ code, severity: "warning", message: `${problem} on ${counted(rows, "row")}.`, remedy }, place);

  const stated = headers.flatMap((header) => header.stated);
  for (const { totalRow, hasRivals } of sheets) if (totalRow && !hasRivals) stated.push(totals.ofRow(totalRow));
  if (!onlyRetrieved) yield* totals.claims(stated);
}
