import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { z } from "zod";
import { InputError, type Place } from "@/lib/core/bundle";
import { LIMITS, readText, type UploadFile } from "@/lib/local/files";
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
      const likeness = header.filter((name) => known.has(plainName(name))).length;
      return { delimiter, header, headerRow, filled, evenRows, likeness };
    });
  });
  return candidates
    .filter(({ filled }) => filled > 1)
    .sort((a, b) => b.likeness - a.likeness || b.evenRows - a.evenRows || b.filled - a.filled)[0];
}

const Parsed = z.object({ record: z.array(z.string()), info: z.object({ lines: z.number() }) });

type Row = { value: Record<string, unknown>; place: Place };

/** The rows under the header, each as an object of its cells. */
export async function* delimitedRows(file: UploadFile, { delimiter, header, headerRow }: Layout): AsyncGenerator<Row> {
  const parser = parse({ ...optionsFor(delimiter), info: true, from: headerRow + 2 });
  // A fault in any stage destroys the parser, and so reaches the loop below.
  pipeline(Readable.from(readText(file)), parser, () => {});
  const twin = header.find((name, index) => KNOWN.has(plainName(name)) && header.indexOf(name) < index);
  if (twin) throw new InputError({ file: file.path }, `two columns are called "${twin}".`, "Rename or remove one.");
  const width = header.findLastIndex(Boolean) + 1;
  try {
    for await (const parsed of parser) {
      const { record, info } = Parsed.parse(parsed);
      const place = { file: file.path, line: info.lines };
      if (record.length < width || record.slice(width).some(Boolean)) {
        const remedy = "Give every row all of its cells, and put quotes around a cell that holds the separator.";
        throw new InputError(place, `this row has ${record.length} cells, and the header ${width}.`, remedy);
      }
      // Tables that were joined end to end repeat their header.
      if (header.slice(0, width).every((name, index) => name === record[index])) continue;
      yield {
        value: Object.fromEntries(header.flatMap((name, index) => (name ? [[name, record[index]]] : []))),
        place,
      };
    }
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
