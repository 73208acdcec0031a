import JSON5 from "json5";
import { z } from "zod";
import { InputError, type Place } from "@/lib/bundle";
import { describeBytes, LIMITS, pastLimit } from "./limits";
import { cutShort, readLines, readText } from "./text";
import type { UploadFile } from "./upload";

export type Row = { value: unknown; place: Place };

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

/** The records of a JSON Lines file, or of a JSON array that stands in for one. */
export async function* readRows(file: UploadFile): AsyncGenerator<Row> {
  if (file.opener() === "[") {
    const rows = await readJson(file);
    for (const [index, value] of (Array.isArray(rows) ? rows : []).entries()) {
      yield { value, place: { file: file.path, path: `item ${index + 1}` } };
    }
    return;
  }
  for await (const lines of readLines(file)) {
    for (const { text, number, ended } of lines) {
      const place = { file: file.path, line: number };
      yield { value: parseJson(text, place, !ended), place };
    }
  }
}

const SLOW_TO_REPARSE = 2 ** 20;
const Json5Fault = z.object({ message: z.string(), lineNumber: z.number(), columnNumber: z.number() });

function parseJson(text: string, place: Place, endsFile: boolean): unknown {
  // A long text that is nothing but depth would fill memory before its value could be measured.
  if (text.length > SLOW_TO_REPARSE && opensDeeperThan(LIMITS.jsonNesting, text)) throw tooDeep(place);
  return withinNesting(parseLeniently(text, place, endsFile), place);
}

const tooDeep = (place: Place): InputError =>
  pastLimit(place, `${LIMITS.jsonNesting} levels of nesting`, "Flatten the value, or store it as text.");

export function withinNesting(value: unknown, place: Place): unknown {
  if (nestsDeeperThan(LIMITS.jsonNesting, value)) throw tooDeep(place);
  return value;
}

/** JSON5 reads Python's bare NaN and tells where a fault is, but is far too slow to go first. */
function parseLeniently(text: string, place: Place, endsFile: boolean): unknown {
  try {
    return JSON.parse(text);
  } catch (fault) {
    if (endsFile && text.length > SLOW_TO_REPARSE && !/[\]}]/.test(text.trimEnd().slice(-1)))
      throw cutShort(place, "a JSON value", fault);
    try {
      return JSON5.parse(text);
    } catch (cause) {
      const { message, lineNumber, columnNumber } = Json5Fault.parse(cause);
      const where = { ...place, line: place.line ?? lineNumber };
      if (endsFile && message.includes("end of input")) throw cutShort(where, "a JSON value", cause);
      const fault = message.replace(/^JSON5: | at \d+:\d+$/g, "");
      const remedy = place.line ? "Each line must hold one whole JSON object." : "Correct it, and try again.";
      throw new InputError(where, `expected JSON, but found an ${fault} at column ${columnNumber}.`, remedy, { cause });
    }
  }
}

function opensDeeperThan(levels: number, text: string): boolean {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > levels) return true;
  }
  return false;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}
