import { InputError } from "@/lib/core/bundle";
import { LIMITS, type Row, readJson, readJsonLines, type UploadFile } from "@/lib/local/files";
import { streamValues } from "@/lib/local/files/stream-values";
import { delimitedRows, layoutOf } from "./delimited";

/** Whether it is one JSON document that is small enough to hold. */
export const isWhole = (file: UploadFile): boolean =>
  file.isJson() && !file.isJsonLines() && file.size <= LIMITS.documentBytes;

/**
 * What a file holds, some at a time: a whole document, its lines or a table's rows. A document that is too large to hold
 * gives the items of its outermost lists. `names` are those by which a table's header is known.
 */
export async function* valuesIn(file: UploadFile, names?: ReadonlySet<string>): AsyncGenerator<Iterable<Row>> {
  const place = { file: file.path };
  if (isWhole(file)) return yield [{ value: await readJson(file), place }];
  if (file.isJson() && file.isJsonLines()) return yield* readJsonLines(file);
  if (file.isJson()) {
    let index = 0;
    for await (const value of streamValues(file, (path) => typeof path.at(-1) === "number"))
      yield [{ value, place: { ...place, path: `item ${++index}` } }];
    return;
  }
  const layout = layoutOf(file, names);
  const remedy = "A table needs a header and two columns, parted by commas, semicolons, tabs or bars.";
  if (!layout) throw new InputError(place, "no row of this file has more than one cell.", remedy);
  yield* delimitedRows(file, layout);
}
