import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { warmUp } from "./warm-up";

test("a new server is asked for a page that the site has", async () => {
  const server = createServer((_request, response) => response.end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  warmUp({ ...server.address(), address: "0.0.0.0" });
  const [{ url }] = await once(server, "request");
  expect(existsSync(`app${url}/page.tsx`)).toBe(true);
});
