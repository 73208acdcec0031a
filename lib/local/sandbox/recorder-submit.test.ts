import { once } from "node:events";
import { symlinkSync, truncateSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { unpackTar } from "modern-tar";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { hasPython, python } from "@/lib/testing/python";
import { quizRun } from "@/lib/testing/quiz";

// These are the replies that a real site does not readily give. e2e/hosting.spec.ts submits to a real one.

async function serve(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** A site whose runs stay queued, and which leaves each upload to `onUpload`. */
const siteThat = (onUpload) =>
  serve((request, reply) => (request.method === "POST" ? onUpload(request, reply) : reply.end('{"status":"queued"}')));

const PROGRAM = `
import sys
from memboard_recorder import SubmitError, submit
try:
    submit(*sys.argv[1:], timeout=0)
except SubmitError as error:
    print(error)`;

const refusal = (folder, url, token = "s3cret\n") =>
  python(["-c", PROGRAM, folder, url, token], { env: { MEMBOARD_URL: "", MEMBOARD_TOKEN: "" } });

describe.runIf(hasPython)("the Python recorder's submit", () => {
  test("sends equal files as equal bytes, and no hidden file or link", async () => {
    const bodies = [];
    const url = await siteThat(async (request, reply) => {
      bodies.push(await buffer(request));
      reply.end('{"id":"r1"}');
    });
    const files = { "b.txt": "x".repeat(512), [`notes/${"é".repeat(90)}.txt`]: "kept", ".env": "KEY=1" };
    const [first, second] = [folderWith(files), folderWith(files)];
    utimesSync(join(second, "b.txt"), 1, 1);
    symlinkSync(join(second, ".env"), join(second, "link"));
    for (const folder of [first, second])
      expect(await refusal(folder, url)).toContain(
        `still queued after 0 seconds. The upload is kept at ${url}/runs/r1`,
      );
    expect(bodies[1]).toEqual(bodies[0]);
    const sent = (await unpackTar(bodies[0])).map(({ header, data }) => [header.name, Buffer.from(data).toString()]);
    expect(sent).toEqual(Object.entries(files).slice(0, 2));
  });

  test.each([301, 302, 307])("does not follow a %i with the token", async (status) => {
    let visits = 0;
    const location = await serve((_, reply) => reply.end(String(++visits)));
    const url = await serve((_, reply) => reply.writeHead(status, { location }).end());
    expect(await refusal(folderWith(quizRun("A", 1)), url)).toContain(`It redirects to ${location}`);
    expect(visits).toBe(0);
  });

  test("gives the reason of a site that hangs up during an upload", async () => {
    const url = await siteThat((request, reply) =>
      reply.writeHead(429).end('{"detail":"The quota is spent."}', () => request.socket.destroy()),
    );
    const folder = folderWith({ "results.jsonl": "" });
    truncateSync(join(folder, "results.jsonl"), 64 * 2 ** 20);
    expect(await refusal(folder, url)).toContain("answered 429. The quota is spent.");
  });

  test("says what to mend, and never repeats the token", async () => {
    const [folder, url] = [folderWith(quizRun("A", 1)), await serve((_, reply) => reply.end("<html>"))];
    expect(await refusal(folder, "")).toContain("MEMBOARD_URL");
    expect(await refusal(folder, url, "s3cret\nmore")).toMatch(/^Give an API token[^3]*$/);
    expect(await refusal(join(folder, "none"), url)).toContain("is not a folder with files in it");
    expect(await refusal(folder, url)).toContain("Check that this is the address of a Memboard site");
    expect(await refusal(folder, await serve((request) => request.socket.destroy()))).toContain("could not be reached");
  });
});
