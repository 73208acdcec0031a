import {
  type Declared,
  FORMAT,
  InputError,
  isObject,
  type TablePreview,
  textOf,
  UnclearColumns,
} from "@/lib/core/bundle";
import { type Row, readRows, type Upload, type UploadFile } from "@/lib/local/files";
import { bundleRecords } from "../bundle";
import type { Importer } from "../importer";
import { nameAmong } from "../sheets";
import { resultOf } from "./cells";
import { type Columns, chooseColumns, namesTask } from "./columns";
import { delimitedRows, layoutOf } from "./delimited";

const ROWS_SAMPLED = 100;
const ROWS_SHOWN = 5;
const CELL_CHARS_SHOWN = 120;
const BUNDLE_PART = /^(steps|key|sessions)\.jsonl?$/i;

type Table = { file: UploadFile; columns: Columns; rows(): AsyncGenerator<Row> };

const isJson = (file: UploadFile): boolean => file.fields().size > 0;

function isTable(file: UploadFile): boolean {
  if (BUNDLE_PART.test(file.name)) return false;
  if (isJson(file))
    return file.isJsonLines() || (/^\s*\[\s*\{/.test(file.start()) && [...file.fields()].some(namesTask));
  if (/\.(csv|tsv|tab)$/i.test(file.name)) return true;
  return !file.start().includes("\0") && (layoutOf(file, {})?.header.some(namesTask) ?? false);
}

async function previewOf(rows: AsyncGenerator<Row>, header?: string[]): Promise<TablePreview> {
  const sample: Record<string, unknown>[] = [];
  for await (const { value } of rows) if (isObject(value) && sample.push(value) === ROWS_SAMPLED) break;
  const columns = header?.filter(Boolean) ?? [...new Set(sample.flatMap(Object.keys))];
  const cellsOf = (row: Record<string, unknown>): string[] =>
    columns.map((column) => textOf(row[column]).slice(0, CELL_CHARS_SHOWN));
  return { columns, rows: sample.slice(0, ROWS_SHOWN).map(cellsOf) };
}

async function openTable(file: UploadFile, declared: Declared): Promise<Table> {
  const place = { file: file.path };
  const layout = isJson(file) ? null : layoutOf(file, declared);
  if (layout === undefined) {
    const remedy = "A table needs a header and two columns, parted by commas, semicolons, tabs or bars.";
    throw new InputError(place, "no row of this file has more than one cell.", remedy);
  }
  const rows = (): AsyncGenerator<Row> => (layout ? delimitedRows(file, layout) : readRows(file));
  return { file, rows, columns: chooseColumns(await previewOf(rows(), layout?.header), declared, place) };
}

/** Beside a table of results, one whose columns say nothing is some other file of the harness's. */
async function tablesIn({ files }: Upload, declared: Declared): Promise<Table[]> {
  const tables: Table[] = [];
  const unclear: UnclearColumns[] = [];
  for (const file of files.filter(isTable)) {
    try {
      tables.push(await openTable(file, declared));
    } catch (error) {
      if (!(error instanceof UnclearColumns)) throw error;
      unclear.push(error);
    }
  }
  if (tables.length === 0 && unclear[0]) throw unclear[0];
  return tables;
}

/** For a harness of one's own. It would take many other formats' files, so it is tried last. */
export const tableImporter: Importer = {
  id: "table",
  name: "a plain table",
  signature: ["task", "answer", "gold"],
  recognises: ({ files }) => files.some(isTable),
  async read(upload, declared) {
    const tables = await tablesIn(upload, declared);
    return tables.map(({ file, columns, rows }) => ({
      part: file.path,
      manifest: { format: FORMAT, system: nameAmong(tables, file.path) },
      ...bundleRecords(upload, file.folder, {
        rows,
        resultOf: (value, place) => resultOf(value, columns, !isJson(file), place),
      }),
    }));
  },
};
