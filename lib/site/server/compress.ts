import type { RequestListener } from "node:http";
import { constants } from "node:zlib";
import compression from "compression";

/** A browser fetches a script once and keeps it, so it is worth packing well. */
const tightly = compression();
/** A page is packed anew for each reader. These levels take under half of the usual time, for a fifth more bytes. */
const quickly = compression({
  level: 2,
  chunkSize: 1 << 16,
  brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } },
});

export function compressing(handle: RequestListener): RequestListener {
  return (request, response) => {
    const compress = request.url?.startsWith("/_next/static/") ? tightly : quickly;
    compress(request, response, () => handle(request, response));
  };
}
