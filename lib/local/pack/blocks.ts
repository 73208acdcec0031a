import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export const BLOCK_SIZE = 192 * 1024;

/** Room for the output in one piece. More than that is garbage, and a run has tens of thousands of small blocks. */
const roomFor = (bytes: number): number => Math.min(1 << 18, 1024 + Math.ceil(bytes));

/** At the lowest quality, since blocks are the largest cost of a pack. The next takes 1.6 times as long to save a tenth. */
export function compress(text: string): Buffer {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 0 };
  return brotliCompressSync(text, { params, chunkSize: roomFor(text.length / 2) });
}

export const decompressBytes = (body: Uint8Array): Buffer =>
  brotliDecompressSync(body, { chunkSize: roomFor(body.length * 6) });

export const decompress = (body: Uint8Array): string => decompressBytes(body).toString();
