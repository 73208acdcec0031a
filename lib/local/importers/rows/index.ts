import { posix } from "node:path";
import { DECLARED_ROLES, type Declared, InputError, NO_FIELD, textOf, UnclearColumns } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import type { ImportContext, ImportedRun, Importer } from "../importer";
import { unreadFile } from "../unread-files";
import { aboutValue, showsBenchmark } from "./about";
import { Doubt } from "./cast";
import type { Clues, Fields } from "./find";
import { Guide } from "./guide";
import { type Joined, joinSheets } from "./join";
import { ABOUT, plainName } from "./names";
import type { Refiner } from "./placement";
import { type Row, RowReader } from "./row";
import { readSheet, runOf } from "./run";
import { type Batch, type Sheet, sheetsOf } from "./sheets";
import { isJson, mayHoldRows, RowSource } from "./source";
import { AROUND, named, Survey, shareOf, valueAt } from "./survey";
import { statedIn } from "./totals";

export type { Refiner } from "./placement";

/** Reads results from any JSON, JSON Lines or table. It would take many other formats' files, so it is tried last. */
export const rowsImporter = (refiners: Record<string, Refiner>): Importer => ({
  id: "table",
  name: "rows of results in JSON, JSON Lines or a table, as LoCoMo's and LongMemEval's harnesses write them",
  signature: ["task", "question", "answer", "gold"],
  recognises: ({ files }) => files.some(mayHoldRows),
  async read(upload, declared, context) {
    const files = upload.files.filter(mayHoldRows);
    const source = new RowSource(files, cluesOf(new Guide(declared)));
    const guide = await guideFor(files, source, declared, context);
    if (guide.key || guide.mapping.lists) source.setClues(cluesOf(guide));
    const faults = new Map<UploadFile, InputError>();
    const sheets = await sheetsIn(await surveyed(files, source, faults), guide, source, faults);
    const runs = await runsOf(upload, sheets, source, refiners[guide.benchmark?.id ?? ""]);
    const unread = [...faults.values()].map(unreadFile);
    return runs.map((run) => ({
      ...run,
      async *records(key) {
        yield* unread;
        yield* run.records(key);
      },
    }));
  },
});

function cluesOf({ declared, key, mapping, isInKey }: Guide): Clues {
  const names = [
    declared.taskColumn ?? [],
    declared.questionColumn ?? [],
    mapping.fields?.task ?? [],
    mapping.fields?.question ?? [],
  ];
  return {
    names: new Set(names.flat().map((name) => plainName(name.split(".").at(-1) ?? ""))),
    isInKey: key ? isInKey : undefined,
    lists: mapping.lists && Object.keys(mapping.lists),
  };
}

const ROWS_FOR_SIGNS = 500;
const FILES_FOR_SIGNS = 50;

/** The declared benchmark, or else the one whose signs the first rows of some file show. */
async function guideFor(
  files: UploadFile[],
  source: RowSource,
  declared: Declared,
  context: ImportContext,
): Promise<Guide> {
  let benchmark = context.benchmarks.find(({ id }) => id === declared.benchmark?.toLowerCase());
  // A store may lie in many small files, and results are seldom the smallest.
  const largest = files.toSorted((a, b) => b.size - a.size).slice(0, FILES_FOR_SIGNS);
  for (const file of declared.benchmark ? [] : new Set([...files.slice(0, FILES_FOR_SIGNS), ...largest])) {
    const survey = new Survey();
    try {
      for await (const rows of source.rows(file)) {
        for (const row of rows.slice(0, ROWS_FOR_SIGNS)) survey.add(row);
        if (survey.rows >= ROWS_FOR_SIGNS) break;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    const header = [source.headers.get(file) ?? {}];
    const stated = plainName(aboutValue(header, ABOUT.benchmark) ?? "");
    const shown = context.benchmarks.filter((known) => showsBenchmark(known, survey, header));
    benchmark = shown.find(({ id }) => stated.startsWith(plainName(id))) ?? shown.at(-1);
    if (benchmark) break;
  }
  if (!benchmark) return new Guide(declared, undefined, (await context.keyOf(null)).key);
  const { key, hidesGold } = await context.keyOf(benchmark);
  return new Guide(declared, benchmark, key, hidesGold);
}

/** Surveys every file. Files that hold one row each are surveyed together, by their folder or their name. */
async function surveyed(files: UploadFile[], source: RowSource, faults: Map<UploadFile, InputError>): Promise<Batch[]> {
  const batches = new Map<string, Batch>();
  const namesakes = groupBy(files, ({ folder, name }) => posix.join(folder, "..", name));
  for (const file of files) {
    const above = posix.join(file.folder, "..", file.name);
    const series = (namesakes.get(above)?.length ?? 0) > 1 && !/\d/.test(file.name) ? above : file.folder;
    const own = new Map<string, Batch>();
    try {
      for await (const rows of source.rows(file)) {
        for (const row of rows) {
          const isWholeFile = !row.place.path && !row.place.line;
          const [name, among] = isWholeFile ? [`series ${series}`, batches] : [`${file.path} ${row.list}`, own];
          const batch = among.get(name) ?? { files: [], list: row.list, survey: new Survey() };
          among.set(name, batch);
          if (batch.files.at(-1) !== file) batch.files.push(file);
          batch.survey.add(row);
        }
      }
      for (const [name, batch] of own) batches.set(name, batch);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.set(file, error);
    }
  }
  return [...batches.values()];
}

const ROWS_SHOWN = 5;
const CELL_CHARS_SHOWN = 120;

function question({ files, survey }: Batch, { role, message }: Doubt): UnclearColumns {
  const hasParts = (name: string): boolean => survey.fields.some((field) => field.name.startsWith(`${name}.`));
  const fields = survey.fields.filter(({ name }) => name !== AROUND && !hasParts(name)).slice(0, 200);
  const columns = fields.map(({ name }) => name);
  const rows = survey.sample
    .slice(0, ROWS_SHOWN)
    .map((row) => fields.map((field) => textOf(valueAt(row, field)).slice(0, CELL_CHARS_SHOWN)));
  const problem = `${message} Its fields are ${columns.slice(0, 20).join(", ")}.`;
  return new UnclearColumns({ file: files[0]?.path ?? null }, problem, { columns, rows, problem: message }, role);
}

/** The sheets that hold results. Beside those, rows that say nothing of the key's tasks are some other file's. */
async function sheetsIn(
  batches: Batch[],
  guide: Guide,
  source: RowSource,
  faults: Map<UploadFile, InputError>,
): Promise<Sheet[]> {
  const { benchmark, mapping, declared } = guide;
  const [largest] = batches.toSorted((a, b) => b.survey.rows - a.survey.rows);
  for (const [role, flag] of DECLARED_ROLES) {
    const name = declared[flag] ?? NO_FIELD;
    if (
      largest &&
      name.toLowerCase() !== NO_FIELD &&
      !batches.some(({ survey }) => named(survey.fields, [name]).length)
    )
      throw question(largest, new Doubt(role, `there is no column "${name}" for the ${role}.`));
  }
  const isMapped = ({ survey, files }: Batch): boolean => {
    if (!benchmark?.mapping) return false;
    const ids = named(survey.fields, ["task", "task_id", "id", declared.taskColumn ?? "id"]).filter(
      ({ path }) => path.length === 1,
    );
    const hasOurIds = ids.some((field) => !guide.key || shareOf(field, (id) => guide.withId(id).length) > 0.5);
    return (
      !mapping.signs ||
      !hasOurIds ||
      showsBenchmark(
        benchmark,
        survey,
        files.map((file) => source.headers.get(file) ?? {}),
      )
    );
  };
  const sheets: Sheet[] = [];
  const doubts: { batch: Batch; doubt: Doubt }[] = [];
  for (const batch of batches) {
    try {
      const rules = isMapped(batch) ? { ...mapping, ...mapping.lists?.[batch.list ?? ""] } : null;
      sheets.push(...(await sheetsOf(batch, guide, rules, source)));
    } catch (doubt) {
      if (!(doubt instanceof Doubt)) throw doubt;
      doubts.push({ batch, doubt });
    }
  }
  const isInKey = ({ cast }: Sheet): boolean =>
    [...cast.of("task"), ...cast.of("question")].some((field) =>
      shareOf(field, (value) => guide.withId(value).length || guide.withQuestion(value).length),
    );
  const isNamed = ({ files }: Batch): boolean => !files.some((file) => source.unnamed.has(file));
  const kept = [isInKey, isNamed].reduce((some, test) => (some.some(test) ? some.filter(test) : some), sheets);
  const isScored = ({ cast }: Sheet): boolean => cast.has("answer") || cast.has("verdict") || cast.has("reward");
  // A choice between two fields is asked even beside other results, which might be only this run's side files.
  const open =
    doubts.find(({ doubt }) => doubt.isChoice) ??
    (kept.length
      ? undefined
      : doubts.find(({ batch }) => isNamed(batch) || !batch.files.some(isJson) || batch.survey.rows > 1));
  if (open && !(kept.some(({ cast }) => cast.has("answer")) && !isNamed(open.batch)))
    throw question(open.batch, open.doubt);
  const [fault] = faults.values();
  if (fault && !kept.some(isScored)) throw fault;
  // Answers come first, as the file that a run is known by.
  return kept.sort((a, b) => Number(b.cast.has("answer")) - Number(a.cast.has("answer")));
}

async function runsOf(upload: Upload, sheets: Sheet[], source: RowSource, refiner?: Refiner): Promise<ImportedRun[]> {
  const ownHeaders = ({ files }: Sheet): [UploadFile, Fields][] =>
    files.flatMap((file) => (source.headers.has(file) ? [[file, source.headers.get(file) ?? {}]] : []));
  // Each plain table is a run, and a sheet with no other of its system needs no joining. Both are streamed.
  const byLabel = groupBy(
    sheets.filter(({ cast }) => cast.rules),
    ({ label }) => label,
  );
  const toJoin = sheets.filter((sheet) => sheet.cast.rules && (byLabel.get(sheet.label)?.length ?? 0) > 1);
  const readers = new Map<Sheet, RowReader>();
  const held: { sheet: Sheet; rows: Row[] }[] = [];
  for (const sheet of toJoin) {
    const reader = new RowReader(
      sheet,
      ownHeaders(sheet).map(([, header]) => header),
    );
    readers.set(sheet, reader);
    const rows: Row[] = [];
    // A line can hold a whole history, of which only the result is kept.
    for await (const some of readSheet(sheet, reader, source))
      for (const row of some) rows.push({ ...row, found: { ...row.found, fields: {} } });
    held.push({ sheet, rows });
  }
  const all: Joined[] = [
    ...joinSheets(held),
    ...sheets.filter((sheet) => !readers.has(sheet)).map((sheet) => ({ sheets: [sheet] })),
  ];
  const isAnswered = ({ sheets }: Joined): boolean =>
    sheets.some(({ cast }) => !cast.rules || cast.has("answer") || cast.has("verdict"));
  const runs = (all.some(isAnswered) ? all.filter(isAnswered) : all).sort(
    (a, b) => sheets.indexOf(a.sheets[0] as Sheet) - sheets.indexOf(b.sheets[0] as Sheet),
  );

  const inRuns = new Set(sheets.flatMap(({ files }) => files));
  const summaries = [...source.headers].filter(([file]) => !inRuns.has(file));
  return runs.flatMap((run) => {
    const [first] = run.sheets;
    const [own] = first?.files ?? [];
    if (!first || !own) return [];
    // A summary describes the run beside it, unless it could as well be another run's.
    const rivals = runs.filter(
      ({ sheets: [other] }) => other?.label === first.label && other?.files[0]?.folder === own.folder,
    );
    const beside = summaries.filter(([file, header]) => {
      if (file.folder !== own.folder || (rivals.length > 1 && file.name.replace(/_(stats|summary)/, "") !== own.name))
        return false;
      return (
        statedIn(header, { file: null }, first).length ||
        aboutValue([header], [...ABOUT.system, ...ABOUT.reasoner, ...ABOUT.judge])
      );
    });
    const headers = new Map([...run.sheets.flatMap(ownHeaders), ...beside]);
    return runOf({ ...run, upload, source, headers, readers, isAlone: runs.length === 1, refiner }, first);
  });
}
