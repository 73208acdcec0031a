import { once } from "node:events";
import { createServer } from "node:http";
import next from "next";
import { InputError } from "@/lib/bundle";
import { environment } from "@/lib/store/environment";
import { packageRoot } from "@/lib/store/migrate";

const IDLE_MS = 120_000;

/** Serves the built site. Our own server, since Node's default would cut off any upload that takes over five minutes. */
export async function serveSite(): Promise<{ close(): void }> {
  const { HOST, PORT } = environment();
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }).setTimeout(IDLE_MS);
  await once(server.listen(PORT, HOST), "listening").catch((cause: NodeJS.ErrnoException) => {
    const problem = cause.code === "EADDRINUSE" ? "is in use" : `cannot be used (${cause.code})`;
    throw new InputError({ file: null }, `Port ${PORT} of ${HOST} ${problem}.`, "Set PORT or HOST to another.", {
      cause,
    });
  });
  const address = server.address();
  const port = typeof address === "object" && address ? address.port : PORT;
  // With PORT=0 the system has chosen, and links and trusted origins must name its choice.
  Object.assign(process.env, { PORT: String(port), NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });

  const app = next({ dir: packageRoot(), hostname: HOST, port });
  const handler = app.prepare().then(() => app.getRequestHandler());
  server.on("request", async (request, response) => (await handler)(request, response));
  await handler;
  return { close: () => server.close().closeAllConnections() };
}
