import { promisify } from "node:util";
import { type BrotliOptions, brotliCompress, brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export const BLOCK_SIZE = 192 * 1024;

/** Room for the output in one piece. More than that is garbage, and a run has tens of thousands of small blocks. */
const roomFor = (bytes: number): number => Math.min(1 << 18, 1024 + Math.ceil(bytes));

/** The lowest quality that still finds repeats: higher ones cost several times as much and save little. */
const quickly = ({ length }: string | Buffer): BrotliOptions => ({
  params: { [constants.BROTLI_PARAM_QUALITY]: 1 },
  chunkSize: roomFor(length / 2),
});

export function compress(text: string): Buffer {
  return brotliCompressSync(text, quickly(text));
}

const brotliAside = promisify(brotliCompress);

/** On one of Node's own threads. */
export function compressAside(bytes: Buffer): Promise<Buffer> {
  return brotliAside(bytes, quickly(bytes));
}

export function decompress(body: Buffer): string {
  return brotliDecompressSync(body, { chunkSize: roomFor(body.length * 6) }).toString();
}
