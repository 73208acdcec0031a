import type { Mark } from "@/lib/core/diagnosis";
import { total } from "@/lib/core/stats";
import type { Excerpt, Field, Piece } from "@/lib/site/api/episodes";
import { endOf, startOf } from "./ends";
import { textAt } from "./value";

const LONGEST_TEXT = 20_000;
/** What the texts of one list may add up to, so that no reply is large enough to stall a browser. */
const LONGEST_LIST = 200_000;
const CONTEXT = 200;
const MOST_PIECES = 1500;
const MOST_FIELDS = 200;

/** How long each of these texts may be. */
export function limitFor(lengths: readonly number[]): number {
  const fits = total(lengths.map((length) => Math.min(length, LONGEST_TEXT))) <= LONGEST_LIST;
  return fits ? LONGEST_TEXT : Math.max(4 * CONTEXT, Math.floor(LONGEST_LIST / lengths.length));
}

/** Splits a piece at its marks. They are in order, and count from `offset` characters before it. */
export function withMarks(piece: Piece, marks: readonly Mark[], offset = 0): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const [from, to] of marks) {
    const [start, end] = [Math.max(at, from - offset), Math.min(piece.text.length, to - offset)];
    if (start >= end) continue;
    const [between, last] = [piece.text.slice(at, start), pieces.at(-1)];
    // Neighbouring words read as one phrase.
    if (last && /^[ -]?$/.test(between)) last.text += piece.text.slice(at, end);
    else pieces.push({ ...piece, text: between }, { ...piece, text: piece.text.slice(start, end), marked: true });
    at = end;
  }
  return [...pieces, { ...piece, text: piece.text.slice(at) }].filter(({ text }) => text);
}

/** Cuts the middle out of long pieces, so that marks and changes stay in sight wherever they are. */
export function cut(pieces: Piece[], path: string | undefined, limit = LONGEST_TEXT): Excerpt {
  const length = total(pieces.map(({ text }) => text.length));
  if (length <= limit && pieces.length <= MOST_PIECES) return { pieces };
  const long = pieces.filter(({ text }) => text.length > 2 * CONTEXT).length;
  const share = Math.max(2 * CONTEXT, Math.floor(limit / Math.max(1, long)));
  const kept: Piece[] = [];
  let [read, shown] = [0, 0];
  for (const piece of pieces) {
    if (shown > 2 * limit || kept.length >= MOST_PIECES) {
      return { pieces: [...kept, { text: "", omitted: length - read }], path };
    }
    const { text } = piece;
    read += text.length;
    shown += Math.min(share, text.length);
    if (text.length <= share) {
      kept.push(piece);
      continue;
    }
    const [start, end] = [startOf(text, share - CONTEXT), endOf(text, CONTEXT)];
    const omitted = text.length - start.length - end.length;
    kept.push({ ...piece, text: start }, { text: "", omitted }, { ...piece, text: end });
  }
  return { pieces: kept, path };
}

export function excerptOf(text: string, path?: string, marks: readonly Mark[] = [], limit?: number): Excerpt {
  return cut(withMarks({ text }, marks), path, limit);
}

/** An object's fields, each as it came. `path` leads to the object. */
export function fieldsOf(object: object | undefined, path: string): Field[] {
  const given = Object.entries(object ?? {}).map(([name, value], at) => ({ name, text: textAt(value), at }));
  const limit = limitFor(given.slice(0, MOST_FIELDS).map(({ text }) => text.length));
  const fields = given
    .slice(0, MOST_FIELDS)
    .filter(({ text }) => text)
    .map(({ name, text, at }) => ({
      name: startOf(name, CONTEXT),
      value: excerptOf(text, `${path}.${at}`, [], limit),
    }));
  if (given.length <= MOST_FIELDS) return fields;
  const omitted = total(given.slice(MOST_FIELDS).map(({ text }) => text.length));
  return [...fields, { name: "others", value: { pieces: [{ text: "", omitted }], path } }];
}
