import { once } from "node:events";
import { createServer, get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { catalog } from "@/lib/site/store/catalog";
import { eachWithStore, OWNER } from "@/lib/testing/store";
import { sharingReplies } from "./shared-replies";

eachWithStore();

/** Serves a page with the owner's name, and keeps the headers of each request that reaches it. */
async function serve(decorate = (response) => response) {
  const rendered = [];
  const page = async (request, response) => {
    rendered.push(request.headers);
    const { name } = await catalog().user.findUniqueOrThrow({ where: { id: OWNER.id } });
    decorate(response).end(request.headers.rsc ? Buffer.from([0, 200, 255]) : name);
  };
  const server = createServer(sharingReplies(page)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const ask = (path, init = {}) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
  const crowd = (path, init) => Promise.all(Array.from({ length: 10 }, async () => (await ask(path, init)).text()));
  return { ask, crowd, rendered, port: server.address().port };
}

test("a crowd shares one rendering", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(1);
  onTestFinished(() => clock.mockRestore());
  const { crowd, rendered } = await serve();
  expect(await crowd("/boards/quiz/main")).toEqual(Array(10).fill("Owner"));
  // The first reply is the asker's own, and the second is shared.
  expect(rendered).toHaveLength(2);
});

test("a shared reply ends with the next write", async () => {
  const { crowd } = await serve();
  expect(await crowd("/boards/quiz/main")).toEqual(Array(10).fill("Owner"));
  await catalog().user.update({ where: { id: OWNER.id }, data: { name: "Zoë" } });
  expect(await crowd("/boards/quiz/main")).toEqual(Array(10).fill("Zoë"));
});

test.each([
  ["a session or a share link", "/runs/a1", { headers: { cookie: "any=1" } }],
  ["a token", "/api/v1/runs/a1", { headers: { authorization: "Bearer any" } }],
  ["a form", "/boards/quiz/main", { method: "POST" }],
  ["a download", "/api/v1/runs/a1/bundle", {}],
  ["an invitation", "/join?token=any", {}],
])("%s is answered afresh each time", async (_, path, init) => {
  const { crowd, rendered } = await serve();
  await crowd(path);
  rendered.length = 0;
  await crowd(path, init);
  expect(rendered).toHaveLength(10);
});

test.each([
  ["a refusal", (response) => response.writeHead(404)],
  ["a reply that sets a cookie", (response) => response.setHeader("set-cookie", "mine=1")],
])("%s is not kept", async (_, decorate) => {
  const { crowd, rendered } = await serve(decorate);
  await crowd("/runs/a1");
  expect(rendered.length).toBeGreaterThanOrEqual(10);
});

test("only Next's own headers choose a shared reply, and its bytes stay as they were", async () => {
  const { ask, rendered } = await serve();
  const headers = { rsc: "1", "x-own": "mine" };
  await ask("/runs/a1", { headers });
  expect([...new Uint8Array(await (await ask("/runs/a1", { headers })).arrayBuffer())]).toEqual([0, 200, 255]);
  expect(rendered.map((seen) => seen["x-own"])).toEqual(["mine", undefined]);
  expect(await (await ask("/runs/a1")).text()).toBe("Owner");
});

test.each([
  "/boards/../api/v1/runs/a1/bundle",
  "/boards/%2e%2e/api/v1/runs/a1/bundle",
  "/boards/..\\api/v1/runs/a1/bundle",
])("%s leads to a download, and is answered afresh each time", async (path) => {
  const { rendered, port } = await serve();
  // `fetch` would resolve the dots before it asked.
  for (let visit = 0; visit < 4; visit++)
    await text((await once(get({ host: "127.0.0.1", port, path }), "response"))[0]);
  expect(rendered).toHaveLength(4);
});
