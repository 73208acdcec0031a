import { isUtf8 } from "node:buffer";
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { setImmediate as nextLoop } from "node:timers/promises";
import { InputError, type Place } from "@/lib/core/bundle";
import { LIMITS } from "./limits";

/** A file by the name that its owner knows, and where its bytes are on this machine. */
export type Located = { path: string; location: string };

const UTF8_MARK = "efbbbf";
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

const CHUNK_BYTES = 2 ** 18;

/** The chunk without a last character that only the next chunk finishes. A first byte's leading ones count its bytes. */
function wholeCharacters(chunk: Buffer): Buffer {
  const start = chunk.findLastIndex((byte) => byte >> 6 !== 0b10);
  const length = Math.clz32(~(chunk[start] ?? 0) << 24);
  return start + length > chunk.length ? chunk.subarray(0, start) : chunk;
}

/** `offset` is where the bytes stand in the file, and null if the file has them in another encoding. */
type Chunk = { bytes: Buffer; offset: number | null };

/**
 * The one place that reads encodings: UTF-8, or UTF-16 with a byte-order mark. It yields valid UTF-8, in chunks of whole
 * characters, and each overwrites the one before. UTF-8 is only checked, since `TextDecoder` takes ten times as long.
 */
export async function* readUtf8(file: Located): AsyncGenerator<Chunk> {
  const descriptor = openSync(file.location, "r");
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let decoder: TextDecoder | undefined;
  let atEnd = false;
  try {
    for (let position = 0; !atEnd; ) {
      // A read in the background would wait for a core that scoring has taken. Other work gets its turn in between.
      if (position > 0) await nextLoop();
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, { position }));
      decoder ??= decoderFor(chunk, true);
      const isWide = decoder.encoding !== "utf-8";
      const whole = isWide ? chunk : wholeCharacters(chunk);
      atEnd = whole.length === 0;
      const mark = position === 0 && whole.toString("hex", 0, 3) === UTF8_MARK ? 3 : 0;
      // The decoder throws for bytes that are no text, and at the end for half a character.
      if (atEnd) decoder.decode(chunk);
      else if (!isWide && isUtf8(whole)) yield { bytes: whole.subarray(mark), offset: position + mark };
      else yield { bytes: Buffer.from(decoder.decode(whole, { stream: isWide })), offset: null };
      position += whole.length;
    }
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    if (atEnd) throw cutShort({ file: file.path }, "a character", cause);
    const problem = "this is not UTF-8 or UTF-16 text. It may be in a local encoding, as Excel's plain CSV is.";
    const remedy = 'Save it as UTF-8 (in Excel, as "CSV UTF-8"), and try again.';
    throw new InputError({ file: file.path, line: await firstUndecodableLine(file) }, problem, remedy, { cause });
  } finally {
    closeSync(descriptor);
  }
}

export async function* readText(file: Located): AsyncGenerator<string> {
  for await (const { bytes } of readUtf8(file)) yield bytes.toString();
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
