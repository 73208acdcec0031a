import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { textDownload } from "@/lib/site/http/download";
import { compressing } from "./compress";
import { answerWith } from "./fetch-handler";

async function serve(handler) {
  const server = createServer(compressing((request, response) => answerWith(handler, request, response, { id: "a" })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a handler gets the query, the headers and the parameters, and its status and headers go back", async () => {
  const url = await serve(async ({ url, headers }, { params }) =>
    Response.json([new URL(url).search, headers.get("cookie"), await params], { status: 404, headers: { a: "b" } }),
  );
  const reply = await fetch(`${url}/?q=1`, { headers: { cookie: "c=d" } });
  expect([reply.status, reply.headers.get("a"), await reply.json()]).toEqual([404, "b", ["?q=1", "c=d", { id: "a" }]]);
});

test.each(["gzip", "identity"])("a long download arrives whole as %s", async (encoding) => {
  const lines = Array.from({ length: 100_000 }, () => `${crypto.randomUUID()}\n`);
  const url = await serve(async () => textDownload("a.csv", "text/csv", lines));
  expect(await (await fetch(url, { headers: { "accept-encoding": encoding } })).text()).toBe(lines.join(""));
});

test("a download is no longer made once its reader has gone", async () => {
  const ended = vi.fn();
  function* endless() {
    try {
      for (;;) yield crypto.randomUUID();
    } finally {
      ended();
    }
  }
  await (await fetch(await serve(async () => textDownload("a.csv", "text/csv", endless())))).body.cancel();
  await vi.waitFor(() => expect(ended).toHaveBeenCalled(), 20_000);
});
