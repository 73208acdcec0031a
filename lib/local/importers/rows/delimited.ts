import { pipeline, Readable } from "node:stream";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { InputError } from "@/lib/core/bundle";
import { type Fields, LIMITS, type Row, readText, type UploadFile } from "@/lib/local/files";
import { KNOWN, plainName } from "./names";

const SEPARATORS = ["\t", ";", ",", "|"];
const ROWS_SEARCHED = 20;

export type Layout = { delimiter: string; header: string[]; headerRow: number };

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  relax_quotes: true,
  relax_column_count: true,
  skip_records_with_empty_values: true,
  skip_empty_lines: true,
  max_record_size: LIMITS.lineBytes,
});

/** The separator and the row that give the likeliest header, by the `known` names, so that a title is passed over. */
export function layoutOf(file: UploadFile, known: ReadonlySet<string> = KNOWN): Layout | undefined {
  const start = file.start();
  const candidates = SEPARATORS.flatMap((delimiter) => {
    const rows = parseWhole(start, { ...optionsFor(delimiter), skip_records_with_error: true, to: ROWS_SEARCHED });
    return rows.map((header, headerRow) => {
      const filled = header.filter(Boolean).length;
      const evenRows = rows.filter(({ length }) => length === header.length).length;
      // A row of answers may say "gold" three times, and no header does.
      const likeness = new Set(header.map(plainName).filter((name) => known.has(name))).size;
      return { delimiter, header, headerRow, filled, evenRows, likeness };
    });
  });
  return candidates
    .filter(({ filled }) => filled > 1)
    .sort((a, b) => b.likeness - a.likeness || b.evenRows - a.evenRows || b.filled - a.filled)[0];
}

type Parsed = { record: string[]; info: Info };

/** The rows under the header, each as an object of its cells, as many at a time as have been parsed. */
export async function* delimitedRows(
  file: UploadFile,
  { delimiter, header, headerRow }: Layout,
): AsyncGenerator<Row[]> {
  const parser = parse({ ...optionsFor(delimiter), info: true, from: headerRow + 2 });
  // A fault in any stage destroys the parser, and so reaches the loop below.
  pipeline(Readable.from(readText(file)), parser, () => {});
  const twin = header.find((name, index) => KNOWN.has(plainName(name)) && header.indexOf(name) < index);
  if (twin) throw new InputError({ file: file.path }, `two columns are called "${twin}".`, "Rename or remove one.");
  const width = header.findLastIndex(Boolean) + 1;
  const rowsOf = ({ record, info }: Parsed): Row[] => {
    const place = { file: file.path, line: info.lines };
    if (record.length < width || record.findLastIndex(Boolean) >= width) {
      const remedy = "Give every row all of its cells, and put quotes around a cell that holds the separator.";
      throw new InputError(place, `this row has ${record.length} cells, and the header ${width}.`, remedy);
    }
    // Tables that were joined end to end repeat their header.
    if (header.every((name, index) => index >= width || name === record[index])) return [];
    const value: Fields = {};
    for (const [index, name] of header.entries()) if (name) value[name] = record[index];
    return [{ value, place }];
  };
  try {
    for await (const first of parser) {
      const batch: Parsed[] = [];
      for (let next = first; next; next = parser.read()) batch.push(next);
      yield batch.flatMap(rowsOf);
    }
    if (parser.info.records === headerRow + 1)
      throw new InputError({ file: file.path }, "this table has a header and no rows.", "Add a row for each task.");
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const remedy = "Check its quotes, and that the file is whole.";
    throw new InputError(
      { file: file.path, line: Number(cause.lines) },
      `this table cannot be read (${cause.message}).`,
      remedy,
      { cause },
    );
  }
}
