import { posix } from "node:path";
import { hasSecondLine, readHead } from "./text";

const HEAD_BYTES = 128 * 1024;

type Head = { opener: string; fields: ReadonlySet<string>; json: boolean; lines: boolean };

/** One file of an upload, after any archives have been unpacked. */
export class UploadFile {
  readonly name: string;
  readonly folder: string;
  /** Set by whatever takes the file into a run, so that the report can name the others. */
  isUsed = false;
  private head?: Head;

  constructor(
    /** As its owner knows it, relative to the upload. Only ever a label: nothing is opened by it. */
    readonly path: string,
    readonly location: string,
    readonly size: number,
  ) {
    this.name = posix.basename(path);
    this.folder = posix.dirname(path);
  }

  /** The first character that is not white space. */
  opener(): string {
    return this.peek().opener;
  }

  /** The JSON field names, at any depth, near the start of the file. Formats are recognised by these. */
  fields(): ReadonlySet<string> {
    return this.peek().fields;
  }

  has(...fields: string[]): boolean {
    return fields.every((field) => this.fields().has(field));
  }

  /** Whether it is JSON of any layout, and not some text whose first line opens with a bracket. */
  isJson(): boolean {
    return this.peek().json;
  }

  /** Whether it is JSON Lines and not one document. The name decides only where the start of the file cannot. */
  isJsonLines(): boolean {
    return this.peek().lines;
  }

  /** The text near the start of the file, for a format that its field names do not give away. */
  start(): string {
    return readHead(this, Math.min(HEAD_BYTES, this.size));
  }

  private peek(): Head {
    if (this.head) return this.head;
    const text = this.start();
    const opener = text.match(/\S/)?.[0] ?? "";
    const names = /[[{]/.test(opener) ? text.matchAll(/[{,]\s*"([^"\\]{1,100})"\s*:/g) : [];
    // Copied, since a substring would keep the whole head in memory.
    const fields = structuredClone(new Set(Array.from(names, ([, name = ""]) => name)));
    const lines =
      opener === "{" &&
      (/\}\s*[\r\n]\{/.test(text) ||
        /\.(jsonl|ndjson)\b/i.test(this.name) ||
        (this.size > HEAD_BYTES && hasSecondLine(this)));
    const json = /[[{]/.test(opener) && (/\.(nd)?jsonl?$/i.test(this.name) || /^\s*(\{\s*"|\[\s*["[{])/.test(text));
    this.head = { opener, fields, json, lines };
    return this.head;
  }
}

export type Upload = {
  /** The name of the file or folder that was sent. */
  name: string;
  /** Sorted by path, with numbers in numeric order. */
  files: UploadFile[];
  /** The paths of the files with no bytes, which are not among those. */
  emptyFiles?: string[];
};
