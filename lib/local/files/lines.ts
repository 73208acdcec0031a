import { describeBytes, LIMITS, pastLimit } from "./limits";
import { type Located, readUtf8 } from "./text";

/** `start` and `end` are the offsets of its bytes in the file, if that is in UTF-8. */
export type Line = { text: string; number: number; ended: boolean; start: number | null; end: number | null };

const [NEWLINE, RETURN] = [10, 13];

function nextIn(bytes: Buffer, byte: number, from: number): number {
  const at = bytes.indexOf(byte, from);
  return at < 0 ? bytes.length : at;
}

/**
 * The lines that are not blank, a chunk's worth at a time. Each is decoded by itself, since one character beyond Latin-1
 * doubles the size of the whole text that holds it.
 */
export async function* readLines(file: Located): AsyncGenerator<Line[]> {
  let rest = "";
  let number = 0;
  let start: number | null = null;
  let afterReturn = false;
  for await (const { bytes, offset } of readUtf8(file)) {
    const lines: Line[] = [];
    let [newline, carriageReturn] = [-1, -1];
    for (let at = 0; at < bytes.length; at++) {
      const isSecondHalf = afterReturn && bytes[at] === NEWLINE;
      afterReturn = false;
      if (isSecondHalf) continue;
      if (newline < at) newline = nextIn(bytes, NEWLINE, at);
      if (carriageReturn < at) carriageReturn = nextIn(bytes, RETURN, at);
      if (!rest) start = offset === null ? null : offset + at;
      const end = Math.min(newline, carriageReturn);
      rest += bytes.toString(undefined, at, end);
      if (rest.length > LIMITS.lineBytes) {
        const limit = `${describeBytes(LIMITS.lineBytes)} on a line`;
        throw pastLimit({ file: file.path, line: number + 1 }, limit, "Write one record to a line.");
      }
      if (end === bytes.length) break;
      number++;
      if (/\S/.test(rest))
        lines.push({ text: rest, number, ended: true, start, end: offset === null ? null : offset + end });
      rest = "";
      afterReturn = end === carriageReturn;
      at = end;
    }
    yield lines;
  }
  if (/\S/.test(rest)) yield [{ text: rest, number: number + 1, ended: false, start: null, end: null }];
}
