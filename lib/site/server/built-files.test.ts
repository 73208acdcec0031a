import { once } from "node:events";
import { createServer, get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { servingBuiltFiles } from "./built-files";

async function serve() {
  const build = folderWith({ "static/chunks/a.js": "alert(1)", "server/b.js": "private" });
  const server = createServer(servingBuiltFiles(build, (_request, response) => response.end("the site")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test.each([
  ["gzip, br", "gzip"],
  ["identity", null],
])("a reader who accepts %s gets a script in the encoding %s", async (accepted, used) => {
  const headers = { "accept-encoding": accepted };
  const reply = await fetch(`http://127.0.0.1:${await serve()}/_next/static/chunks/a.js`, { headers });
  expect([reply.headers.get("content-encoding"), await reply.text()]).toEqual([used, "alert(1)"]);
  expect(reply.headers.get("content-type")).toContain("javascript");
});

test.each(["/_next/static/chunks/none.js", "/_next/static/chunks/../../server/b.js", "/_next/server/b.js"])(
  "%s is left to the site",
  async (path) => {
    const [reply] = await once(get({ host: "127.0.0.1", port: await serve(), path }), "response");
    expect(await text(reply)).toBe("the site");
  },
);
