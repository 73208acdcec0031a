import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { constants, gzipSync } from "node:zlib";
import compression from "compression";
import { gatherWrites } from "./gather-writes";

/** A page is packed anew for each reader. These levels take under half of the usual time, for a fifth more bytes. */
const QUICK = { level: 2, chunkSize: 1 << 16, brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } } };
const quickly = compression(QUICK);
/** A browser fetches a script once and keeps it, so it is worth packing well. */
const tightly = compression();

const PAGE_OR_JSON = /^(text\/(html|x-component)|application\/json)\b/;
/** A header that weighs its choices is left to `compression`. */
const ACCEPTS_GZIP = /^[^;]*\bgzip\b[^;]*$/;
/** Handing this much to another thread and back would cost more than packing it here. */
const [LEAST_BYTES, MOST_BYTES] = [1 << 10, 1 << 18];

function packedAtOnce({ headers }: IncomingMessage, response: ServerResponse, body: Buffer): Buffer {
  const isWanted =
    ACCEPTS_GZIP.test(headers["accept-encoding"] ?? "") && PAGE_OR_JSON.test(`${response.getHeader("content-type")}`);
  if (!isWanted || response.headersSent || body.length < LEAST_BYTES || body.length > MOST_BYTES) return body;
  const packed = gzipSync(body, QUICK);
  response.setHeader("content-encoding", "gzip").setHeader("content-length", packed.length);
  return packed;
}

export function compressing(handle: RequestListener): RequestListener {
  return (request, response) => {
    if (request.url?.startsWith("/_next/static/")) return tightly(request, response, () => handle(request, response));
    quickly(request, response, () => {
      gatherWrites(response, (body) => packedAtOnce(request, response, body));
      handle(request, response);
    });
  };
}
