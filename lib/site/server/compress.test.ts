import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { compressing } from "./compress";

const PIECE = "Zoë remembers. ".repeat(100);

async function ask(handle, encoding = "gzip, deflate, br") {
  const server = createServer(
    compressing((_request, response) => handle(response.setHeader("content-type", "text/html; charset=utf-8"))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return fetch(`http://127.0.0.1:${server.address().port}`, { headers: { "accept-encoding": encoding } });
}

/** As Next does it. */
const inPieces = (count: number) => (response) => {
  response.flushHeaders();
  for (let at = 0; at < count; at++) {
    response.write(Buffer.from(PIECE));
    response.flush();
  }
  response.end();
};

test("a page that comes in pieces is packed and sent as one", async () => {
  const reply = await ask(inPieces(10));
  expect(await reply.text()).toBe(PIECE.repeat(10));
  expect(Object.fromEntries(reply.headers)).toMatchObject({ "content-encoding": "gzip", vary: "Accept-Encoding" });
  expect(reply.headers.get("transfer-encoding")).toBeNull();
});

test.each([
  ["identity", null],
  ["gzip;q=0", null],
  ["br", "br"],
])("a reader who accepts %s gets the encoding %s", async (accepted, used) => {
  const reply = await ask(inPieces(10), accepted);
  expect([reply.headers.get("content-encoding"), await reply.text()]).toEqual([used, PIECE.repeat(10)]);
});

test("a large reply arrives whole", async () => {
  expect(await (await ask(inPieces(500))).text()).toBe(PIECE.repeat(500));
});

test("the start of a slow page does not wait for its end", async () => {
  const reply = await ask((response) => response.write(PIECE));
  const { value } = await reply.body.getReader().read();
  expect(Buffer.from(value).toString()).toBe(PIECE);
});
