import { promisify } from "node:util";
import { brotliCompress, brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export const BLOCK_SIZE = 192 * 1024;

/** The lowest quality that still finds repeats: higher ones cost several times as much and save little. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 }, chunkSize: 1 << 17 };

export function compress(text: string): Buffer {
  return brotliCompressSync(text, QUICKLY);
}

const brotliAside = promisify(brotliCompress);

/** On one of Node's own threads. */
export function compressAside(bytes: Buffer): Promise<Buffer> {
  return brotliAside(bytes, QUICKLY);
}

export function decompress(body: Buffer): string {
  return brotliDecompressSync(body, { chunkSize: 1 << 18 }).toString();
}
