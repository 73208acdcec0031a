import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

/** The lowest quality that still finds repeats: higher ones cost several times as much and save little. */
export function compress(text: string): Buffer {
  return brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
}

export function decompress(body: Buffer): string {
  return brotliDecompressSync(body, { chunkSize: 1 << 17 }).toString();
}
