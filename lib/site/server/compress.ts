import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { constants, gzipSync } from "node:zlib";
import compression from "compression";
import { gatherWrites } from "./gather-writes";

/** A page is packed anew for each reader. These levels take under half of the usual time, for a fifth more bytes. */
const QUICK = { level: 2, chunkSize: 1 << 16, brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } } };
const quickly = compression(QUICK);

const PAGE_OR_JSON = /^(text\/(html|x-component)|application\/json)\b/;
/** Handing this much to another thread and back would cost more than packing it here. */
const [LEAST_BYTES, MOST_BYTES] = [1 << 10, 1 << 18];

/** False for a header that weighs its choices, which only `compression` reads. */
export const acceptsGzip = ({ headers }: IncomingMessage): boolean =>
  /^[^;]*$/.test(headers["accept-encoding"] ?? "") && /\bgzip\b/.test(headers["accept-encoding"] ?? "");

function packedAtOnce(request: IncomingMessage, response: ServerResponse, body: Buffer): Buffer {
  const isWanted = acceptsGzip(request) && PAGE_OR_JSON.test(`${response.getHeader("content-type")}`);
  if (!isWanted || response.headersSent || body.length < LEAST_BYTES || body.length > MOST_BYTES) return body;
  const packed = gzipSync(body, QUICK);
  response.setHeader("content-encoding", "gzip").setHeader("content-length", packed.length);
  return packed;
}

export function compressing(handle: RequestListener): RequestListener {
  return (request, response) => {
    quickly(request, response, () => {
      gatherWrites(response, (body) => packedAtOnce(request, response, body));
      handle(request, response);
    });
  };
}
