import type { RequestListener } from "node:http";
import { isIP } from "node:net";
import { environment } from "@/lib/site/store/environment";

const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(host);

/** Names that nobody else can point at this machine: an address in digits, and `localhost`. */
function isOwnName(header = ""): boolean {
  const name = header
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
  return isIP(name) !== 0 || name === "localhost" || name.endsWith(".localhost");
}

/**
 * A site that is only for this machine answers only to this machine's names. Otherwise a page on the web could point its
 * own name here, which is called DNS rebinding, and read the runs through its visitor's browser.
 */
export function forOwnHost(handle: RequestListener): RequestListener {
  const { HOST, MEMBOARD_URL } = environment();
  if (MEMBOARD_URL || !isLoopback(HOST)) return handle;
  return (request, response) => {
    if (isOwnName(request.headers.host)) return handle(request, response);
    response.writeHead(421, { "content-type": "text/plain; charset=utf-8" });
    response.end("This site answers only as localhost. To serve it under another name, set MEMBOARD_URL.\n");
  };
}
