import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { readText } from "./text";

const CHUNK = 2 ** 18;
const plain = (length: number) => "a".repeat(length);

async function textOf(bytes: Buffer) {
  let text = "";
  for await (const chunk of readText({ path: "f", location: join(folderWith({ f: bytes }), "f") })) text += chunk;
  return text;
}

test.each([
  ["a character that two chunks share", `${plain(2 * CHUNK - 1)}é${plain(2 * CHUNK)}`, "utf8"],
  ["a byte-order mark that is not at the start", `${plain(2 * CHUNK)}\ufeffb`, "utf8"],
  ["UTF-16 whose bytes all look like ASCII", plain(2 * CHUNK), "utf16le"],
] as const)("long stretches of ASCII leave the rest as it is: %s", async (_, text, encoding) => {
  const mark = encoding === "utf8" ? "" : "\ufeff";
  expect((await textOf(Buffer.from(mark + text, encoding))) === text).toBe(true);
});

test("half a character before a stretch of ASCII is refused", async () => {
  const bytes = Buffer.concat([Buffer.from(plain(CHUNK - 1)), Buffer.from([0xc3]), Buffer.from(plain(CHUNK))]);
  await expect(textOf(bytes)).rejects.toThrow("not UTF-8");
});

test("any text comes back as it was, wherever a chunk ends in it", async () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "語", "😀", "\ufffd"), minLength: 3 });
  await fc.assert(
    fc.asyncProperty(texts, fc.nat(6), fc.constantFrom("utf8", "utf16le"), async (tail, short, encoding) => {
      const text = plain((encoding === "utf8" ? CHUNK - 3 : CHUNK / 2 - 1) - short) + tail;
      expect((await textOf(Buffer.from(`\ufeff${text}`, encoding))) === text).toBe(true);
    }),
    { numRuns: 60 },
  );
});
