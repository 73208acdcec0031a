import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, maxHeaderSize } from "node:http";
import { z } from "zod";
import { closePack } from "@/lib/site/store/packs";
import { loadSite } from "./next-site";
import { type FromRenderer, PASS_HEADER, ToRenderer } from "./renderer-protocol";
import { tuneEngineForPages } from "./tune-engine";

tuneEngineForPages();

const tell = (message: FromRenderer): unknown => process.send?.(message);

process.on("disconnect", () => process.exit());
// The server may have gone while this file was loading.
if (!process.connected) process.exit();
process.on("message", (message) => {
  const id = ToRenderer.parse(message).closePack;
  closePack(id);
  tell({ closedPack: id });
});

const [site, pass] = [await loadSite(), randomUUID()];
// The server adds a few headers, and decides how long a connection is kept.
const server = createServer({ maxHeaderSize: 2 * maxHeaderSize, keepAliveTimeout: 0 }, (request, response) => {
  if (request.headers[PASS_HEADER] === pass) site(request, response);
  else response.writeHead(403).end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = z.object({ port: z.int() }).parse(server.address());
tell({ port, pass });
