import { LRUCache } from "lru-cache";
import { InputError, isObject, type Place } from "@/lib/core/bundle";
import { type Fields, findRecords, type Spot, trailOf, type Upload, type UploadFile } from "@/lib/local/files";
import { layoutOf } from "./delimited";
import { isWhole, valuesIn } from "./file-values";
import { type Found, isRow, longestList, rowsAt } from "./find";
import type { Guide } from "./guide";
import { type Leaf, leavesOf } from "./header";
import { KNOWN, MEMORY, NAMES, plainName, TOTALS } from "./names";
import type { Trouble } from "./troubles";

/** Files are read once to see what their fields hold, and again for the rows. Up to this many bytes are parsed once. */
const KEPT_BYTES = 24 * 2 ** 20;
const HEADER_VALUES = 2000;
const BUNDLE_PART = /^(steps|key|sessions)\.jsonl?$/i;

/** Whether the file is JSON or a table. Only reading it can tell whether it has results. */
export function mayHoldRows(file: UploadFile): boolean {
  if (BUNDLE_PART.test(file.name)) return false;
  if ((file.isJson() && file.fields().size > 0) || /\.(csv|tsv|tab)$/i.test(file.name)) return true;
  if (file.start().includes("\0")) return false;
  return layoutOf(file)?.header.some((name) => NAMES.task.includes(plainName(name))) ?? false;
}

/** A line of JSON Lines that describes or sums up the others. */
function isHeaderLine(line: Fields): boolean {
  const names = Object.keys(line).map(plainName);
  if (names.some((name) => NAMES.task.includes(name))) return false;
  return names.some((name) => TOTALS.n.test(name)) || names.every((name) => TOTALS.neutral.test(name));
}

const isMemoryList = (spot: Spot): boolean =>
  Array.isArray(spot.value) && trailOf(spot).some(({ key }) => MEMORY.test(plainName(String(key))));

const repeatedLine = (name: string | undefined, place: Place): Trouble => ({
  code: "repeated-line",
  problem: (rows) => `The file has ${rows} with the "${name}" of an earlier one. Only the first counts.`,
  remedy: "A harness may append when it is run again. Remove the line that should not count.",
  place,
});

/** Reads the rows of any file, some at a time, as often as it is asked to. */
export class RowSource {
  /** What each file says besides its rows, once it has been read. */
  readonly headers = new Map<UploadFile, Leaf[]>();
  /** Files in which nothing names a task. */
  readonly unnamed = new Set<UploadFile>();
  /** Whether some value was taken for a row only for want of one that names a task. A key might find better. */
  hasGuessed = false;
  /** Files that list memories apart from their rows. */
  readonly withMemory = new Set<UploadFile>();
  /** Files that say which question each of a harness's own ids stands for. */
  readonly idLists: UploadFile[] = [];
  /** In each file, the lines that were passed over by the mapping's `oncePer`. */
  readonly repeats = new Map<UploadFile, Trouble[]>();
  private readonly kept: LRUCache<UploadFile, Found[]>;

  constructor(
    readonly upload: Upload,
    public guide: Guide,
  ) {
    // A document is held whole while it is read anyway, so the last one stays.
    const sizes = upload.files.filter(isWhole).map(({ size }) => size);
    const maxSize = sizes.reduce((most, size) => Math.max(most, size), KEPT_BYTES);
    this.kept = new LRUCache({ maxSize, sizeCalculation: (_, file) => file.size });
  }

  async *rows(file: UploadFile): AsyncGenerator<Found[]> {
    const known = this.kept.get(file);
    if (known) return yield known;
    const { paths = [], oncePer } = this.guide.mapping;
    const outer = Object.assign({}, ...paths.map((path) => `${this.upload.name}/${file.path}`.match(path)?.groups));
    const all: Found[][] | null = isWhole(file) || file.size <= KEPT_BYTES ? [] : null;
    const [names, repeats] = [new Set<unknown>(), [] as Trouble[]];
    for await (const values of valuesIn(file, new Set([...KNOWN, ...this.guide.asking]))) {
      const rows: Found[] = [];
      for (const { value, place } of values) {
        const name = oncePer && place.line && isObject(value) ? value[oncePer] : undefined;
        if (name !== undefined && names.has(name)) repeats.push(repeatedLine(oncePer, place));
        else for (const row of this.rowsIn(value, place, file, outer)) rows.push(row);
        names.add(name);
      }
      all?.push(rows);
      yield rows;
    }
    this.repeats.set(file, repeats);
    if (all) this.kept.set(file, all.flat());
  }

  headerOf(files: UploadFile[]): Leaf[] {
    return [...new Set(files)].flatMap((file) => this.headers.get(file) ?? []);
  }

  /** The lists of memories that stand apart from a file's rows. Of several systems', `label` takes those under one's name. */
  async *memoryIn(file: UploadFile, label?: string): AsyncGenerator<Spot> {
    const isOne = (spot: Spot): boolean => isRow(spot, this.guide, !isWhole(file));
    const isStore = (spot: Spot): boolean => isMemoryList(spot) && findRecords(spot, isOne).length === 0;
    const isOwn = (spot: Spot): boolean =>
      isMemoryList(spot) && (!label || trailOf(spot).some(({ key }) => key === label));
    for await (const values of valuesIn(file))
      for (const { value } of values)
        yield* findRecords({ value }, (spot) => isOne(spot) || isStore(spot)).filter(isOwn);
  }

  private rowsIn(value: unknown, place: Place, file: UploadFile, around: Fields): Found[] {
    if (!file.isJson()) return [{ fields: value as Fields, around, place }];
    const { guide } = this;
    const isLine = !isWhole(file);
    if (isLine && !isObject(value)) {
      if (!file.isJsonLines()) return [];
      throw new InputError(place, "this is no JSON object.", "Each line must hold one whole JSON object.");
    }
    const top = { value };
    let spots = findRecords(top, (spot) => {
      if (isMemoryList(spot)) this.withMemory.add(file);
      return isRow(spot, guide, isLine);
    });
    this.hasGuessed ||= spots.length === 0;
    if (isLine && isObject(value)) {
      if (spots.length && spots[0] !== top) return rowsAt(spots, place, guide, true, around);
      if (spots.length || !isHeaderLine(value)) return guide.mapping.lists ? [] : [{ fields: value, around, place }];
      this.headers.set(file, [...leavesOf(value, file.path), ...this.headerOf([file])].slice(0, HEADER_VALUES));
      return [];
    }
    if (isObject(value) && spots[0] !== top) this.headers.set(file, leavesOf(value, file.path, spots));
    if (spots.length === 0) this.unnamed.add(file);
    if (spots.length === 0 && !guide.mapping.lists) spots = longestList(top);
    return rowsAt(spots, place, guide, false, around);
  }
}
