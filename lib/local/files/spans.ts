import { closeSync, openSync, readSync } from "node:fs";

/**
 * Stretches of a file's UTF-8, each as the offsets of its start and end. `file` is a location or an open descriptor.
 * Another thread can read them for itself, which costs far less than holding the texts and copying them across.
 */
export type Spans = { file: string | number; bounds: number[] };

const WINDOW_BYTES = 2 ** 18;
/** Spans that lie this close are read at one go. */
const NEAR_BYTES = 1024;

/** Reads texts from an open file, through a window that spares most of them a call to the system. */
export class SpanReader {
  private window = Buffer.alloc(0);
  private from = 0;
  private to = 0;

  constructor(private readonly descriptor: number) {}

  holds(start: number, end: number): boolean {
    return start >= this.from && end <= this.to;
  }

  load(start: number, end: number): void {
    if (end - start > this.window.length) this.window = Buffer.allocUnsafeSlow(end - start);
    this.from = start;
    this.to = start + readSync(this.descriptor, this.window, 0, end - start, start);
  }

  /** The span must have been loaded. If the file has become shorter, so is the text. */
  text(start: number, end: number): string {
    return this.window.toString(undefined, start - this.from, Math.min(end, this.to) - this.from);
  }
}

/** Where the spans end that follow closely on the one at `at`, and fit in a window with it. */
function reachFrom(bounds: readonly number[], at: number): number {
  const [start = 0, end = 0] = [bounds[at], bounds[at + 1]];
  let reach = end;
  for (let next = at + 2; next < bounds.length; next += 2) {
    const nextEnd = bounds[next + 1] ?? 0;
    if ((bounds[next] ?? 0) > reach + NEAR_BYTES || nextEnd > start + WINDOW_BYTES) break;
    reach = Math.max(reach, nextEnd);
  }
  return reach;
}

export function* textsAt({ file, bounds }: Spans): Generator<string> {
  const descriptor = typeof file === "number" ? file : openSync(file, "r");
  try {
    const reader = new SpanReader(descriptor);
    for (let at = 0; at < bounds.length; at += 2) {
      const start = bounds[at] ?? 0;
      const end = bounds[at + 1] ?? 0;
      if (!reader.holds(start, end)) reader.load(start, reachFrom(bounds, at));
      yield reader.text(start, end);
    }
  } finally {
    if (descriptor !== file) closeSync(descriptor);
  }
}

export const bytesIn = (spans?: Spans | null): number =>
  spans?.bounds.reduce((bytes, bound, at) => (at % 2 ? bytes + bound : bytes - bound), 0) ?? 0;
