import type { ServerResponse } from "node:http";

/** A reply that is larger, such as a download, is passed on as it comes. */
const MOST_BYTES = 1 << 18;
/** So is one that is slower, such as a page whose chart comes later. */
const LONGEST_MS = 25;

/**
 * Next sends a reply in many small pieces, and has each compressed and sent by itself. Gathered, most replies
 * are given whole to `finish`, and leave in one write with their headers.
 */
export function gatherWrites(
  response: ServerResponse & { flush?: () => void },
  finish: (body: Buffer) => Buffer,
): void {
  const { write, end, flush, flushHeaders } = response;
  const held: Uint8Array[] = [];
  let bytes = 0;
  let timer: NodeJS.Timeout | undefined;

  function hold(piece: string | Uint8Array): void {
    held.push(typeof piece === "string" ? Buffer.from(piece) : piece);
    bytes += piece.length;
  }

  function stopGathering(): Buffer {
    clearTimeout(timer);
    Object.assign(response, { write, end, flush, flushHeaders });
    return Buffer.concat(held.splice(0));
  }

  function passOn(): boolean {
    const gathered = stopGathering();
    const hasRoom = response.write(gathered);
    response.flush?.();
    return hasRoom;
  }

  Object.assign(response, {
    flush() {},
    flushHeaders() {},
    write(piece: string | Uint8Array) {
      hold(piece);
      timer ??= setTimeout(passOn, LONGEST_MS);
      return bytes < MOST_BYTES || passOn();
    },
    end(piece?: string | Uint8Array) {
      if (piece) hold(piece);
      const gathered = stopGathering();
      return response.end(finish(gathered));
    },
  });
}
