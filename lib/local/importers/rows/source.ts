import { LRUCache } from "lru-cache";
import { InputError, isObject } from "@/lib/core/bundle";
import { LIMITS, readJson, readRows, type UploadFile } from "@/lib/local/files";
import { streamValues } from "@/lib/local/files/stream-values";
import { delimitedRows, layoutOf } from "./delimited";
import { type Clues, type Fields, type Found, findRows, longestList } from "./find";
import { KNOWN, NAMES, plainName, TOTALS } from "./names";

/** Files are read once to see what their fields hold, and again for the rows. Up to this many bytes are parsed once. */
const KEPT_BYTES = 24 * 2 ** 20;
const BUNDLE_PART = /^(steps|key|sessions)\.jsonl?$/i;

export const isJson = (file: UploadFile): boolean => file.fields().size > 0;

/** Whether the file is JSON or a table. Only reading it can tell whether it has results. */
export function mayHoldRows(file: UploadFile): boolean {
  if (BUNDLE_PART.test(file.name)) return false;
  if (isJson(file) || /\.(csv|tsv|tab)$/i.test(file.name)) return true;
  if (file.start().includes("\0")) return false;
  return layoutOf(file)?.header.some((name) => NAMES.task.includes(plainName(name))) ?? false;
}

/** A line of JSON Lines that describes or sums up the others. */
function isHeaderLine(line: Fields): boolean {
  const names = Object.keys(line).map(plainName);
  if (names.some((name) => NAMES.task.includes(name))) return false;
  return names.some((name) => TOTALS.n.test(name)) || names.every((name) => TOTALS.neutral.test(name));
}

/** Reads the rows of any file, some at a time, as often as it is asked to. */
export class RowSource {
  /** What each file says besides its rows, once it has been read. */
  readonly headers = new Map<UploadFile, Fields>();
  /** Files in which nothing names a task. */
  readonly unnamed = new Set<UploadFile>();
  private readonly parsed: LRUCache<UploadFile, { value: unknown }>;
  private readonly found: LRUCache<UploadFile, Found[]>;

  constructor(
    files: readonly UploadFile[],
    private clues: Clues,
  ) {
    // A document is held whole while it is read anyway, so the last one stays.
    const whole = files.filter((file) => isJson(file) && !file.isJsonLines() && file.size <= LIMITS.documentBytes);
    const maxSize = whole.reduce((most, { size }) => Math.max(most, size), KEPT_BYTES);
    this.parsed = new LRUCache({ maxSize, sizeCalculation: (_, file) => file.size });
    this.found = new LRUCache({ maxSize, sizeCalculation: (_, file) => file.size });
  }

  setClues(clues: Clues): void {
    this.clues = clues;
    this.found.clear();
    this.unnamed.clear();
  }

  async *rows(file: UploadFile): AsyncGenerator<Found[]> {
    const known = this.found.get(file);
    if (known) return yield known;
    if (isJson(file) && !file.isJsonLines() && file.size <= LIMITS.documentBytes) return yield await this.whole(file);
    const all: Found[] | null = file.size <= KEPT_BYTES ? [] : null;
    for await (const rows of isJson(file) ? this.lines(file) : this.table(file)) {
      if (all) for (const row of rows) all.push(row);
      yield rows;
    }
    if (all) this.found.set(file, all);
  }

  private async whole(file: UploadFile): Promise<Found[]> {
    const { value } = this.parsed.get(file) ?? { value: await readJson(file) };
    this.parsed.set(file, { value });
    const { rows, rest } = findRows(value, { file: file.path }, this.clues);
    if (isObject(rest)) this.headers.set(file, rest);
    if (rows.length === 0) this.unnamed.add(file);
    const found = rows.length || this.clues.lists ? rows : longestList(value, file.path);
    this.found.set(file, found);
    return found;
  }

  private async *lines(file: UploadFile): AsyncGenerator<Found[]> {
    for await (const { value, place } of file.isJsonLines() ? readRows(file) : listedItems(file)) {
      if (!isObject(value)) {
        if (!file.isJsonLines()) continue;
        throw new InputError(place, "this is no JSON object.", "Each line must hold one whole JSON object.");
      }
      const { rows } = findRows(value, place, this.clues, true);
      if (rows.length) yield rows;
      else if (isHeaderLine(value)) this.headers.set(file, { ...this.headers.get(file), ...value });
      else if (!this.clues.lists) yield [{ fields: value, around: {}, place }];
    }
  }

  private async *table(file: UploadFile): AsyncGenerator<Found[]> {
    const layout = layoutOf(file, new Set([...KNOWN, ...this.clues.names]));
    if (!layout) {
      const remedy = "A table needs a header and two columns, parted by commas, semicolons, tabs or bars.";
      throw new InputError({ file: file.path }, "no row of this file has more than one cell.", remedy);
    }
    for await (const { value, place } of delimitedRows(file, layout)) yield [{ fields: value, around: {}, place }];
  }
}

/** The items of the outermost lists of a document that is too large to hold. */
async function* listedItems(file: UploadFile): ReturnType<typeof readRows> {
  let index = 0;
  for await (const value of streamValues(file, (path) => typeof path.at(-1) === "number"))
    yield { value, place: { file: file.path, path: `item ${++index}` } };
}
