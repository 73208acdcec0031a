import { isAscii } from "node:buffer";
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { InputError, type Place } from "@/lib/core/bundle";
import { describeBytes, LIMITS, pastLimit } from "./limits";

/** A file by the name that its owner knows, and where its bytes are on this machine. */
export type Located = { path: string; location: string };

const UTF16_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

const decoderFor = (head: Buffer, fatal: boolean): TextDecoder =>
  new TextDecoder(UTF16_BY_MARK[head.toString("hex", 0, 2)] ?? "utf-8", { fatal });

/** The start of a file as text, for recognising it. */
export function readHead({ location }: Located, bytes: number): string {
  const buffer = Buffer.allocUnsafe(bytes);
  const descriptor = openSync(location, "r");
  try {
    const head = buffer.subarray(0, readSync(descriptor, buffer));
    return decoderFor(head, false).decode(head);
  } finally {
    closeSync(descriptor);
  }
}

/** Whether a second object starts a line after the first line, which may be far longer than a file's head. */
export function hasSecondLine({ location }: Located): boolean {
  const buffer = Buffer.allocUnsafe(1 << 20);
  const descriptor = openSync(location, "r");
  try {
    for (let start = 0; start < LIMITS.lineBytes; start += buffer.length) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, { position: start }));
      const end = chunk.indexOf("\n");
      if (chunk.length === 0) return false;
      if (end < 0) continue;
      const around = buffer.subarray(
        0,
        readSync(descriptor, buffer, { position: Math.max(0, start + end - 2), length: 8 }),
      );
      return /\}\s*\n\s*\{/.test(around.toString());
    }
    return false;
  } finally {
    closeSync(descriptor);
  }
}

export function cutShort(place: Place, within: string, cause: unknown): InputError {
  const remedy = "Its writer may have been interrupted: copy the file again, or remove the unfinished record.";
  return new InputError(place, `the file is cut short, in the middle of ${within}.`, remedy, { cause });
}

/** The one place where bytes become text: UTF-8, or UTF-16 with a byte-order mark. */
export async function* readText(file: Located): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let atEnd = false;
  let isBetweenCharacters = false;
  try {
    for await (const chunk of createReadStream(file.location, { highWaterMark: 1 << 18 })) {
      decoder ??= decoderFor(chunk, true);
      // Most result files are ASCII, which can be copied as it is in a tenth of the decoder's time.
      yield isBetweenCharacters && isAscii(chunk) ? chunk.toString("latin1") : decoder.decode(chunk, { stream: true });
      isBetweenCharacters = decoder.encoding === "utf-8" && isAscii(chunk.subarray(-1));
    }
    atEnd = true;
    decoder?.decode();
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    if (atEnd) throw cutShort({ file: file.path }, "a character", cause);
    const problem = "this is not UTF-8 or UTF-16 text. It may be in a local encoding, as Excel's plain CSV is.";
    const remedy = 'Save it as UTF-8 (in Excel, as "CSV UTF-8"), and try again.';
    throw new InputError({ file: file.path, line: await firstUndecodableLine(file) }, problem, remedy, { cause });
  }
}

/** The bytes do not say which local encoding they are in, and a wrong guess would change answers, so none is tried. */
async function firstUndecodableLine({ location }: Located): Promise<number | null> {
  let line = 1;
  for await (const chunk of createReadStream(location, "utf8")) {
    const [readable = "", rest] = String(chunk).split("\ufffd", 2);
    line += readable.split("\n").length - 1;
    if (rest !== undefined) return line;
  }
  return null;
}

export type Line = { text: string; number: number; ended: boolean };

/** The lines that are not blank, a chunk's worth at a time. */
export async function* readLines(file: Located): AsyncGenerator<Line[]> {
  let rest = "";
  let number = 0;
  let afterReturn = false;
  for await (const chunk of readText(file)) {
    const text = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    afterReturn = chunk.endsWith("\r");
    const pieces = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    pieces[0] = rest + pieces[0];
    if (pieces[0].length > LIMITS.lineBytes) {
      const limit = `${describeBytes(LIMITS.lineBytes)} on a line`;
      throw pastLimit({ file: file.path, line: number + 1 }, limit, "Write one record to a line.");
    }
    rest = pieces.pop() ?? "";
    yield pieces.map((text) => ({ text, number: ++number, ended: true })).filter(({ text }) => /\S/.test(text));
  }
  if (/\S/.test(rest)) yield [{ text: rest, number: number + 1, ended: false }];
}
