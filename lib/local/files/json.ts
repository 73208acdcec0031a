import JSON5 from "json5";
import { z } from "zod";
import { InputError, type Place } from "@/lib/core/bundle";
import { describeBytes, LIMITS, pastLimit } from "./limits";
import { type Line, readLines } from "./lines";
import { opensDeeperThan, tooDeep, withinNesting } from "./nesting";
import { streamValues } from "./stream-values";
import { cutShort, readText } from "./text";
import type { UploadFile } from "./upload";

/** `text` is the line that holds it, where it has one to itself. */
export type Row = { value: unknown; place: Place; text?: string };

/** A whole JSON document, up to the stated size. */
export async function readJson(file: UploadFile): Promise<unknown> {
  if (file.size > LIMITS.documentBytes) {
    const limit = `${describeBytes(LIMITS.documentBytes)} on a JSON document`;
    throw pastLimit({ file: file.path }, limit, "Split it into several files, or write JSON Lines.");
  }
  let text = "";
  for await (const chunk of readText(file)) text += chunk;
  return parseJson(text, { file: file.path }, true);
}

/** As `jq` and editors print JSON Lines: each record starts with a line that holds only its brace. */
const PRETTY_PRINTED = /^\s*\{[ \t]*[\r\n]/;

/** Whether `readRows` finds one record on each line. */
export const hasRecordPerLine = (file: UploadFile): boolean =>
  file.opener() !== "[" && !PRETTY_PRINTED.test(file.start());

/** The records of a JSON Lines file, pretty-printed or not, or of a JSON array that stands in for one. */
export async function* readRows(file: UploadFile): AsyncGenerator<Row> {
  for await (const rows of readRowChunks(file)) for (const row of rows) yield row;
}

/** The same a chunk's worth at a time, which spares a large file a wait for each row. */
export async function* readRowChunks(file: UploadFile): AsyncGenerator<Iterable<Row>> {
  if (file.opener() !== "[") return yield* readJsonLines(file);
  const rows = await readJson(file);
  if (Array.isArray(rows))
    yield rows.map((value, at) => ({ value, place: { file: file.path, path: `item ${at + 1}` } }));
}

/** The records of a JSON Lines file, a chunk's worth at a time. Each is parsed only as it is taken. */
export async function* readJsonLines(file: UploadFile): AsyncGenerator<Iterable<Row>> {
  if (PRETTY_PRINTED.test(file.start())) {
    let index = 0;
    for await (const value of streamValues(file, () => true))
      yield [{ value, place: { file: file.path, path: `record ${++index}` } }];
    return;
  }
  for await (const lines of readLines(file)) yield parsedLines(file, lines);
}

function* parsedLines({ path }: UploadFile, lines: Line[]): Generator<Row> {
  for (const { text, number, ended } of lines) {
    const place = { file: path, line: number };
    yield { value: parseJson(text, place, !ended), place, text };
  }
}

const SLOW_TO_REPARSE = 2 ** 20;
const Json5Fault = z.object({ message: z.string(), lineNumber: z.number(), columnNumber: z.number() });

export function parseJson(text: string, place: Place, endsFile: boolean): unknown {
  // A long text that is nothing but depth would fill memory before its value could be measured.
  const isLong = text.length > SLOW_TO_REPARSE;
  if (isLong && opensDeeperThan(LIMITS.jsonNesting, text)) throw tooDeep(place);
  let value: unknown;
  try {
    value = JSON.parse(text);
    if (isLong) return value;
  } catch (fault) {
    if (endsFile && isLong && !/[\]}]/.test(text.trimEnd().slice(-1))) throw cutShort(place, "a JSON value", fault);
    value = parseLeniently(text, place, endsFile, fault);
  }
  return withinNesting(value, place);
}

/** JSON5 reads Python's bare NaN and tells where a fault is, but is far too slow to go first. `fault` is that of JSON. */
function parseLeniently(text: string, place: Place, endsFile: boolean, fault: unknown): unknown {
  try {
    return JSON5.parse(text);
  } catch (cause) {
    const { message, lineNumber, columnNumber } = Json5Fault.parse(cause);
    const where = { ...place, line: place.line ?? lineNumber };
    if (!/^\s*[[{]/.test(text)) throw notJson(place, text);
    if (endsFile && message.includes("end of input")) throw cutShort(where, "a JSON value", cause);
    if (/after JSON/.test(String(fault))) throw followedByMore(where, cause);
    const found = message.replace(/^JSON5: | at \d+:\d+$/g, "");
    const remedy = place.line ? "Each line must hold one whole JSON object." : "Correct it, and try again.";
    throw new InputError(where, `expected JSON, but found an ${found} at column ${columnNumber}.`, remedy, { cause });
  }
}

export function notJson(place: Place, text: string): InputError {
  if (/^version \S+git-lfs/.test(text))
    return new InputError(place, "this is a Git LFS pointer, and not the file.", "Run git lfs pull, and try again.");
  const problem = `this starts with ${JSON.stringify(text.trimStart().slice(0, 20))}, where JSON has { or [.`;
  return new InputError(place, problem, "Remove any comment or code fence, and save it as UTF-8.");
}

function followedByMore(place: Place, cause: unknown): InputError {
  const remedy = "Its writer may have appended to it: put the records in one list, or each on a line of its own.";
  return new InputError(place, "more text follows the end of a JSON value.", remedy, { cause });
}
