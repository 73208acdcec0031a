import type { BundleRecord, Notice } from "@/lib/core/bundle";
import type { Upload, UploadFile } from "@/lib/local/files";
import { noticed } from "../foreign";
import type { Fields } from "./find";
import type { Joined } from "./join";
import { Placer, type Refiner } from "./placement";
import { type Row, RowReader } from "./row";
import { rowsOf, type Sheet } from "./sheets";
import type { RowSource } from "./source";
import { type Stated, statedIn } from "./stated";
import { Totals } from "./totals";

export type RunParts = Joined & {
  upload: Upload;
  source: RowSource;
  /** The run's own files and the summaries beside them, each with what it says besides rows. */
  headers: Map<UploadFile, Fields>;
  /** Those that have already read the joined rows. */
  readers: Map<Sheet, RowReader>;
  isAlone: boolean;
  refiner?: Refiner;
};

/** A sheet's rows. One that only logs a search joins the later row that answers its task. */
export async function* readSheet(sheet: Sheet, reader: RowReader, source: RowSource): AsyncGenerator<Row[]> {
  const searches = new Map<string, Row>();
  const isAnswered = sheet.cast.rules && (sheet.cast.has("answer") || sheet.cast.has("verdict"));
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
      const search = searches.get(task);
      if (search && searches.delete(task)) row.result.retrieved ??= search.result.retrieved;
      rows.push(row);
    }
    yield rows;
  }
}

type Findings = { track?: string; notices: Notice[]; onlyRetrieved: boolean };

export async function* recordsOf(
  parts: RunParts,
  first: Sheet,
  { track, notices, onlyRetrieved }: Findings,
): AsyncGenerator<BundleRecord> {
  const { sheets, rows, source, headers } = parts;
  const { guide } = first.cast;
  for (const notice of notices) yield noticed(notice, { file: null });
  for (const { cast, files } of sheets)
    for (const question of cast.questions) yield noticed(question, { file: files[0]?.path ?? null });
  const placer = new Placer(guide, track, first.cast.rules ? parts.refiner : undefined);
  const totals = new Totals(sheets);
  const meanRules = (guide.mapping.totals ?? []).flatMap((rule) => {
    const field = sheets.flatMap(({ cast }) => (rule.meanOf && cast.find(rule.meanOf)) || [])[0];
    return field ? { rule, field } : [];
  });
  const counted = ({ result, place }: Row): BundleRecord => {
    const task = result.track ? guide.key?.tracks.get(result.track)?.get(result.task) : guide.withId(result.task)[0];
    const own = meanRules.flatMap(({ rule, field }): [typeof rule, number][] => {
      const value = result.metadata?.[field.name];
      return typeof value === "number" ? [[rule, value]] : [];
    });
    const on = result.track ?? guide.declared.track ?? task?.track ?? guide.benchmark?.tracks[0]?.id ?? "main";
    totals.see(on, task?.ability ?? result.ability, result.verdict ?? result.reward, Boolean(result.error), own);
    return { kind: "result", result, place };
  };

  const streamed = rows ? undefined : new RowReader(first, [...headers.values()]);
  for await (const some of streamed ? readSheet(first, streamed, source) : [rows ?? []]) {
    for (const row of some) {
      // Placing changes a result, and a run's records may be asked for twice.
      const result = streamed ? row.result : { ...row.result };
      if (onlyRetrieved) Object.assign(result, { answer: undefined, verdict: undefined });
      const placed = placer.place({ ...row, result });
      if (placed) yield counted(placed);
    }
  }
  for (const placed of placer.finish()) yield counted(placed);
  yield* placer.notices;

  const stated: Stated[] = [...headers].flatMap(([file, header]) => statedIn(header, { file: file.path }, first));
  for (const reader of streamed ? [streamed] : sheets.flatMap((sheet) => parts.readers.get(sheet) ?? [])) {
    yield* reader.verdicts.notices();
    if (!first.hasRivals) stated.push(...reader.totals.slice(-1).map((row) => totals.ofRow(row)));
  }
  if (!onlyRetrieved) yield* totals.claims(stated);
}
