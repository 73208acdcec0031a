import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Next from "next";
import type * as NextSettings from "next/dist/server/config";
import { InputError } from "@/lib/core/bundle";
import { settleForwarding } from "@/lib/site/auth/forwarded";
import { environment } from "@/lib/site/store/environment";
import { log, logsRoutine } from "@/lib/site/store/log";
import { packageRoot } from "@/lib/site/store/package-root";
import { forOwnHost } from "./own-host";
import { sharingReplies } from "./shared-replies";

const IDLE_MS = 120_000;

/** Without the query, which may hold an invitation or a share link's token. */
function logRequest({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const startedAt = Date.now();
  response.on("close", () =>
    log("info", "request", {
      method,
      path: url.split("?")[0],
      status: response.statusCode,
      ms: Date.now() - startedAt,
    }),
  );
}

/** Next answers 500 to a path with a broken percent sign, which is only an address that leads nowhere. */
function mendAddress(request: IncomingMessage): void {
  const [path = ""] = (request.url ?? "").split("?", 1);
  try {
    decodeURIComponent(path);
  } catch {
    request.url = path.startsWith("/api/v1/") ? "/api/v1/nowhere" : "/nowhere";
  }
}

async function prepareNext(hostname: string, port: number): Promise<RequestListener> {
  // The build holds the part of Next that serves it, and an installed copy has no other.
  const fromBuild = createRequire(join(packageRoot(), ".next/package.json"));
  const next: typeof Next = fromBuild("next");
  // That part cannot read next.config.mjs, so it gets the build's settings, as in Next's own standalone server.
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(fromBuild("./required-server-files.json").config);
  // Next reports how long its settings took to read, unless they have been read before.
  const { default: loadConfig }: typeof NextSettings = fromBuild("next/dist/server/config.js");
  await loadConfig("phase-production-server", packageRoot());
  const app = next({ dir: packageRoot(), hostname, port });
  await app.prepare();
  return sharingReplies(app.getRequestHandler());
}

/** Serves the built site. Our own server, since Node's default would cut off any upload that takes over five minutes. */
export async function serveSite(): Promise<{ close(): void }> {
  const { HOST, PORT } = environment();
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }).setTimeout(IDLE_MS);
  await once(server.listen(PORT, HOST), "listening").catch((cause: NodeJS.ErrnoException) => {
    const problem = cause.code === "EADDRINUSE" ? "is in use" : `cannot be used (${cause.code})`;
    throw new InputError(
      { file: null },
      `Port ${PORT} of ${HOST} ${problem}.`,
      "Set PORT or HOST to another, or give --port.",
      {
        cause,
      },
    );
  });
  const address = server.address();
  const port = typeof address === "object" && address ? address.port : PORT;
  // With PORT=0 the system has chosen, and links and trusted origins must name its choice.
  Object.assign(process.env, { PORT: String(port), NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });

  const handler = prepareNext(HOST, port);
  server.on("request", settleForwarding());
  if (logsRoutine()) server.on("request", logRequest);
  server.on("request", mendAddress);
  server.on(
    "request",
    forOwnHost(async (request, response) => (await handler)(request, response)),
  );
  await handler;
  return { close: () => server.close().closeAllConnections() };
}
