import { posix } from "node:path";
import type { Benchmark } from "@/lib/core/benchmarks";
import type { List, Mapping } from "@/lib/core/benchmarks/mapping";
import { type Declared, InputError } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import type { ImportContext } from "../importer";
import type { Found } from "./find";
import { Guide } from "./guide";
import { namesBenchmark } from "./header";
import { TOTALS } from "./names";
import { mayHoldRows, RowSource } from "./source";
import { isOnTop, named, Survey, shareOf } from "./survey";

/** Rows that are surveyed together: one file's, or one list's in it, or those of many files with a row each. */
export type Batch = { files: UploadFile[]; list?: List; survey: Survey; source: RowSource };

/** `faults` are those of the files that could not be read. */
export type Surveyed = { source: RowSource; batches: Batch[]; faults: InputError[] };

/** Surveys the files under the declared benchmark. With none, a first survey tells which benchmark's signs they show. */
export async function surveyUpload(upload: Upload, declared: Declared, context: ImportContext): Promise<Surveyed> {
  const first = declared.benchmark ? undefined : await surveyFiles(new RowSource(upload, new Guide(declared)));
  const benchmark = first
    ? benchmarkShown(first, context.benchmarks)
    : context.benchmarks.find(({ id }) => id === declared.benchmark?.toLowerCase());
  const { key, hidesGold } = await context.keyOf(benchmark ?? null);
  const guide = new Guide(declared, benchmark, key, hidesGold);
  const { lists, paths, fields, oncePer } = guide.mapping;
  const findsMore =
    lists || paths || oncePer || fields?.task?.length || fields?.question || (key && first?.source.hasGuessed);
  if (first && !findsMore) {
    first.source.guide = guide;
    return first;
  }
  const mapped = await surveyFiles(new RowSource(upload, guide));
  if (!benchmark || !lists || mapped.batches.length || mapped.faults.length) return mapped;
  // A file may name a benchmark and have none of its harnesses' lists. Its rows are then a plain table.
  if (first && !key) return first;
  return surveyFiles(new RowSource(upload, new Guide(declared, { ...benchmark, mapping: undefined }, key, hidesGold)));
}

const showsBenchmark = (benchmark: Benchmark, { files, survey, source }: Batch): boolean =>
  namesBenchmark(source.headerOf(files), benchmark) ||
  (benchmark.mapping?.signs ?? []).some((sign) => survey.shows(sign));

function benchmarkShown({ batches, source }: Surveyed, benchmarks: readonly Benchmark[]): Benchmark | undefined {
  const statedIn = (files: UploadFile[]) => benchmarks.find((known) => namesBenchmark(source.headerOf(files), known));
  // A hidden file is a side file, such as MemoryAgentBench's verdicts in LongMemEval's form, and says least.
  const isHidden = ({ files }: Batch): number => Number(files[0]?.name.startsWith("."));
  for (const batch of batches.toSorted((a, b) => isHidden(a) - isHidden(b))) {
    const shown = statedIn(batch.files) ?? benchmarks.findLast((known) => showsBenchmark(known, batch));
    if (shown) return shown;
  }
  return statedIn(source.upload.files);
}

/** Null for a plain table: one of no mapped benchmark, or one of the key's own ids that shows no sign of a harness. */
export function rulesFor(batch: Batch): Mapping | null {
  const { guide } = batch.source;
  const { benchmark, mapping } = guide;
  if (!benchmark?.mapping) return null;
  const ids = named(batch.survey.fields, ["task", "task_id", "id", guide.declared.taskColumn ?? "id"]).filter(isOnTop);
  const hasOurIds = ids.some((field) => !guide.key || shareOf(field, (id) => guide.withId(id).length) > 0.5);
  return hasOurIds && mapping.signs && !showsBenchmark(benchmark, batch) ? null : { ...mapping, ...batch.list };
}

export const mayBeTotal = ({ fields }: Found): boolean => TOTALS.row.test(String(Object.values(fields).find(Boolean)));

/** Files that hold one row each are surveyed together, by their folder or their name. */
async function surveyFiles(source: RowSource): Promise<Surveyed> {
  const files = source.upload.files.filter(mayHoldRows);
  const [batches, faults] = [new Map<unknown, Batch>(), [] as InputError[]];
  const namesakes = groupBy(files, ({ folder, name }) => posix.join(folder, "..", name));
  for (const file of files) {
    const above = posix.join(file.folder, "..", file.name);
    const series = (namesakes.get(above)?.length ?? 0) > 1 && !/\d/.test(file.name) ? above : file.folder;
    const own = new Map<unknown, Batch>();
    try {
      for await (const rows of source.rows(file)) {
        for (const row of rows) {
          const [name, among] = row.place.path || row.place.line ? [row.list, own] : [series, batches];
          const batch = among.get(name) ?? { files: [], list: row.list, survey: new Survey(), source };
          if (batch.files.length === 0) among.set(name, batch);
          if (batch.files.at(-1) !== file) batch.files.push(file);
          // A sum under a column of verdicts would make them look like marks.
          if (file.isJson() || !mayBeTotal(row)) batch.survey.add(row);
        }
      }
      for (const batch of own.values()) batches.set(batch, batch);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error);
    }
  }
  return { source, batches: [...batches.values()], faults };
}
