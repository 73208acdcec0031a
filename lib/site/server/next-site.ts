import type { RequestListener } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Next from "next";
import type * as NextSettings from "next/dist/server/config";
import { environment } from "@/lib/site/store/environment";
import { packageRoot } from "@/lib/site/store/package-root";
import { servingBuiltFiles } from "./built-files";
import { servingBuiltRoutes } from "./built-routes";
import { compressing } from "./compress";
import { setPageHeaders } from "./page-headers";

/** Loads the built site into this process. */
export async function loadSite(): Promise<RequestListener> {
  // The build holds the part of Next that serves it, and an installed copy has no other.
  const fromBuild = createRequire(join(packageRoot(), ".next/package.json"));
  const next: typeof Next = fromBuild("next");
  // That part cannot read next.config.mjs, so it gets the build's settings, as in Next's own standalone server.
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(fromBuild("./required-server-files.json").config);
  // Next reports how long its settings took to read, unless they have been read before.
  const { default: loadConfig }: typeof NextSettings = fromBuild("next/dist/server/config.js");
  await loadConfig("phase-production-server", packageRoot());
  const { HOST, PORT } = environment();
  const app = next({ dir: packageRoot(), hostname: HOST, port: PORT });
  await app.prepare();
  const handle = servingBuiltRoutes(packageRoot(), app.getRequestHandler());
  const site = compressing((request, response) => {
    setPageHeaders(request, response);
    return handle(request, response);
  });
  return servingBuiltFiles(join(packageRoot(), ".next"), site);
}
