import { isObject } from "@/lib/core/bundle";
import { type Row, readJson } from "./json";
import { LIMITS } from "./limits";
import { type Path, streamValues } from "./stream-values";
import type { UploadFile } from "./upload";

/** A JSON document that is one long list, or an object with one, and that may be too large to hold. */
export type Document = {
  /** A small top-level field. Undefined if absent. */
  field(name: string): Promise<unknown>;
  /** The items of the list in a top-level field, or of the document itself. */
  items(name?: string): AsyncGenerator<Row>;
};

/** `JSON.parse` is some twenty times quicker than a streaming parser, so only what is past `wholeUpTo` streams. */
export async function openDocument(file: UploadFile, wholeUpTo: number = LIMITS.documentBytes): Promise<Document> {
  const whole = file.size <= wholeUpTo ? await readJson(file) : undefined;
  const pick = (name?: string): unknown => (name === undefined ? whole : isObject(whole) ? whole[name] : undefined);
  return {
    async field(name) {
      if (whole !== undefined) return pick(name);
      for await (const value of streamValues(file, (path) => path.length === 1 && path[0] === name)) return value;
      return undefined;
    },
    async *items(name) {
      const list = pick(name);
      const isItem = (path: Path): boolean =>
        typeof path.at(-1) === "number" &&
        (name === undefined ? path.length === 1 : path.length === 2 && path[0] === name);
      let index = 0;
      for await (const value of whole === undefined ? streamValues(file, isItem) : Array.isArray(list) ? list : []) {
        yield { value, place: { file: file.path, path: `${name ?? "item"} ${++index}` } };
      }
    },
  };
}
