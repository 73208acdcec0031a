import { expect, onTestFinished, test, vi } from "vitest";
import { expectingKey, onKeyExpected } from "./expected-key";

const MANIFEST = Buffer.from('manifest.json\0\0{"format": "memboard/1", "benchmark": "LifeSide"}');
const MEGABYTE = Buffer.alloc(2 ** 20, "x");

async function send(chunks: Buffer[], declared?: string) {
  const passed = [];
  for await (const chunk of expectingKey(chunks, declared)) passed.push(chunk);
  expect(passed.map((chunk, at) => chunk === chunks[at])).toEqual(chunks.map(() => true));
}

test("a large upload names its benchmark once, as declared or else as its manifest does", async () => {
  const heard = [];
  const channel = onKeyExpected((benchmark) => heard.push(benchmark));
  onTestFinished(() => channel.close());
  const large = Array(9).fill(MEGABYTE);
  await send([MANIFEST, MEGABYTE], "small");
  await send(large);
  await send([MANIFEST.subarray(0, 45), MANIFEST.subarray(45), ...large]);
  await send([MANIFEST, ...large], "locomo");
  await vi.waitFor(() => expect(heard).toEqual(["lifeside", "locomo"]), 20_000);
});
