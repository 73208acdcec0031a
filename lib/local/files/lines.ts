import { describeBytes, LIMITS, pastLimit } from "./limits";
import { type Located, readUtf8 } from "./text";

export type Line = { text: string; number: number; ended: boolean };

const [NEWLINE, RETURN] = [10, 13];

/** Each line is decoded by itself, since one character beyond Latin-1 doubles the size of the whole text that holds it. */
function piecesOf(chunk: Buffer): string[] {
  if (chunk.includes(RETURN)) return chunk.toString().split(/\r\n?|\n/);
  const pieces: string[] = [];
  let start = 0;
  for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
    pieces.push(chunk.toString(undefined, start, end));
    start = end + 1;
  }
  pieces.push(chunk.toString(undefined, start));
  return pieces;
}

/** The lines that are not blank, a chunk's worth at a time. */
export async function* readLines(file: Located): AsyncGenerator<Line[]> {
  let rest = "";
  let number = 0;
  let afterReturn = false;
  for await (const chunk of readUtf8(file)) {
    const pieces = piecesOf(afterReturn && chunk[0] === NEWLINE ? chunk.subarray(1) : chunk);
    afterReturn = chunk.at(-1) === RETURN;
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
