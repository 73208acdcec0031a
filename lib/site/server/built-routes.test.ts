import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { servingBuiltRoutes } from "./built-routes";

const routeFile = (exported) => `exports.routeModule = { async ensureUserland() {}, userland: ${exported} };`;
const dynamic = (page, path) => ({ page, namedRegex: `^${path}(?:/)?$` });

/** The parts of a build that are read. The browser tests ask a real one. */
const BUILD = {
  "package.json": "{}",
  ".next/routes-manifest.json": JSON.stringify({
    staticRoutes: [
      dynamic("/", "/"),
      dynamic("/api/v1/upload", "/api/v1/upload"),
      dynamic("/api/v1/cut", "/api/v1/cut"),
    ],
    dynamicRoutes: [
      dynamic("/api/v1/runs/[id]", "/api/v1/runs/(?<nxtPid>[^/]+?)"),
      dynamic("/api/v1/[[...unknown]]", "/api/v1(?:/(?<nxtPunknown>.+?))?"),
      dynamic("/runs/[id]", "/runs/(?<nxtPid>[^/]+?)"),
    ],
  }),
  ".next/server/app-paths-manifest.json": JSON.stringify({
    "/page": "page.js",
    "/runs/[id]/page": "page.js",
    "/api/v1/runs/[id]/route": "run.js",
    "/api/v1/[[...unknown]]/route": "run.js",
    "/api/v1/upload/route": "upload.js",
    "/api/v1/cut/route": "cut.js",
  }),
  ".next/server/page.js": 'exports.handler = async (request, response) => response.end("the page");',
  ".next/server/run.js": routeFile("{ GET: async (request, { params }) => new Response((await params).id) }"),
  ".next/server/upload.js": routeFile("{}"),
  ".next/server/cut.js": routeFile(
    '{ GET: async () => new Response(ReadableStream.from((function* () { yield "half"; throw new Error("Lost"); })())) }',
  ),
};

async function ask(path, options = {}) {
  const server = createServer(servingBuiltRoutes(folderWith(BUILD), (_request, response) => response.end("Next")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const asked = request({ host: "127.0.0.1", port: server.address().port, path, ...options }).end();
  return text((await once(asked, "response"))[0]);
}

test.each([
  ["/", {}, "the page"],
  ["/runs/a?tab=1", { headers: { rsc: "1", "next-router-state-tree": "[]" } }, "the page"],
  ["/api/v1/runs/conv-26%233%2Fa", {}, "conv-26#3/a"],
  ["/runs/a", { method: "POST" }, "Next"],
  ["/runs/a", { headers: { "next-router-prefetch": "1" } }, "Next"],
  ["/runs/a", { headers: { "x-matched-path": "/admin" } }, "Next"],
  ["/runs/a/", {}, "Next"],
  ["/runs/%2E%2E", {}, "Next"],
  ["/nowhere", {}, "Next"],
  ["/api/v1/nowhere", {}, "Next"],
  ["/api/v1/upload", {}, "Next"],
])("%s with %j is answered with %s", async (path, options, answer) => {
  expect(await ask(path, options)).toBe(answer);
});

test("a download that breaks does not end as if it were whole", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => log.mockRestore());
  await expect(ask("/api/v1/cut")).rejects.toThrow();
});
