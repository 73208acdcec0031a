import { once } from "node:events";
import { createServer, get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Renderers } from "./renderers";

test("a crowd's connections are all accepted before its pages are begun", async () => {
  const clock = vi.spyOn(Date, "now").mockReturnValue(0);
  const renderers = new Renderers(0);
  const acceptedBefore = [];
  let accepted = 0;
  const page = (_request, response) => {
    acceptedBefore.push(accepted);
    response.end("page");
  };
  const server = createServer(renderers.sharing(page)).on("connection", () => {
    accepted++;
    return renderers.noteConnection();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    clock.mockRestore();
    server.close();
    return renderers.stop();
  });
  const ask = async () =>
    text((await once(get({ host: "127.0.0.1", port: server.address().port, agent: false }), "response"))[0]);
  expect(await Promise.all(Array.from({ length: 30 }, ask))).toEqual(Array(30).fill("page"));
  expect(acceptedBefore).toEqual(Array(30).fill(30));
});
