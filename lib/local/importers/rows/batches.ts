import { posix } from "node:path";
import { type Declared, InputError } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { UploadFile } from "@/lib/local/files";
import type { ImportContext } from "../importer";
import { aboutValue, showsBenchmark } from "./about";
import type { Found } from "./find";
import { Guide } from "./guide";
import { ABOUT, plainName, TOTALS } from "./names";
import type { Batch } from "./sheets";
import { isJson, type RowSource } from "./source";
import { Survey } from "./survey";

const ROWS_FOR_SIGNS = 500;
const FILES_FOR_SIGNS = 50;

/** The declared benchmark, or else the one whose signs the first rows of some file show. */
export async function guideFor(
  files: UploadFile[],
  source: RowSource,
  declared: Declared,
  context: ImportContext,
): Promise<Guide> {
  let benchmark = context.benchmarks.find(({ id }) => id === declared.benchmark?.toLowerCase());
  // A store may lie in many small files, and results are seldom the smallest.
  const largest = files.toSorted((a, b) => b.size - a.size).slice(0, FILES_FOR_SIGNS);
  // A hidden file is a side file, such as MemoryAgentBench's verdicts in LongMemEval's form, and says least.
  const first = files.slice(0, FILES_FOR_SIGNS).filter(({ name }) => !name.startsWith("."));
  for (const file of declared.benchmark ? [] : new Set([...first, ...largest])) {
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

const mayBeTotal = ({ fields }: Found): boolean => TOTALS.row.test(String(Object.values(fields).find(Boolean)));

/** Surveys every file. Files that hold one row each are surveyed together, by their folder or their name. */
export async function surveyed(
  files: UploadFile[],
  source: RowSource,
  faults: Map<UploadFile, InputError>,
): Promise<Batch[]> {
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
          // A sum under a column of verdicts would make them look like marks.
          if (isJson(file) || !mayBeTotal(row)) batch.survey.add(row);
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
