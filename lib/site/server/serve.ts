import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { InputError } from "@/lib/core/bundle";
import { settleForwarding } from "@/lib/site/auth/forwarded";
import { environment } from "@/lib/site/store/environment";
import { log, logsRoutine } from "@/lib/site/store/log";
import { setOtherPackReaders } from "@/lib/site/store/pack-readers";
import { loadSite } from "./next-site";
import { forOwnHost } from "./own-host";
import { Renderers } from "./renderers";
import { sharingReplies } from "./shared-replies";
import { warmUp } from "./warm-up";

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

/**
 * Serves the built site, from up to this many processes. It is our own server, since Node's default would cut off any
 * upload that takes over five minutes.
 */
export async function serveSite(processes: number): Promise<{ close(): Promise<void> }> {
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

  const renderers = new Renderers(processes - 1);
  setOtherPackReaders(renderers);
  const handler = loadSite().then((site) => sharingReplies(site, renderers.sharing(site)));
  server.on("connection", () => renderers.noteConnection());
  server.on("request", settleForwarding());
  if (logsRoutine()) server.on("request", logRequest);
  server.on("request", mendAddress);
  server.on(
    "request",
    forOwnHost(async (request, response) => (await handler)(request, response)),
  );
  await handler;
  if (typeof address === "object" && address) warmUp(address);
  return {
    close() {
      server.close().closeAllConnections();
      return renderers.stop();
    },
  };
}
