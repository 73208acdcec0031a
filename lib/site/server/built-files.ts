import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import { acceptsGzip } from "./compress";

/** With no slash in the name, it cannot lead out of its folder. */
const BUILT_FILE = /^\/_next\/(static\/(?:chunks|media)\/[\w.~-]+\.(js|css|woff2))$/;
const TYPES: Record<string, string> = {
  js: "application/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  woff2: "font/woff2",
};

/**
 * Serves a build's scripts, styles and fonts from memory, each packed once. Next would find and pack them anew for each
 * new visitor, which is several times the work of the page that names them. All else goes on to `site`.
 */
export function servingBuiltFiles(build: string, site: RequestListener): RequestListener {
  const files = new LRUCache<string, { plain: Buffer; packed?: Buffer }>({
    max: 500,
    ignoreFetchAbort: true,
    async fetchMethod(path) {
      const plain = await readFile(join(build, path));
      return { plain, packed: path.endsWith(".woff2") ? undefined : await promisify(gzip)(plain) };
    },
  });
  return async (request, response) => {
    const [, path, ending = ""] = (request.method === "GET" && request.url?.match(BUILT_FILE)) || [];
    const file = path && (await files.fetch(path).catch(() => undefined));
    if (!file) return site(request, response);
    const packed = acceptsGzip(request) && file.packed;
    if (packed) response.setHeader("content-encoding", "gzip");
    response.setHeader("content-type", TYPES[ending] ?? "").setHeader("vary", "Accept-Encoding");
    // A file's name changes with its content.
    response.setHeader("cache-control", "public, max-age=31536000, immutable").end(packed || file.plain);
  };
}
