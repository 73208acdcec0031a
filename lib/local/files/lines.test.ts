import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { readLines } from "./lines";
import { textsAt } from "./spans";

const CHUNK = 2 ** 18;

test("each line has its number, and is found again by its bytes, wherever a chunk ends", async () => {
  const tails = fc.string({
    unit: fc.constantFrom("a", "é", "😀", " ", "\n", "\r", "\r\n"),
    maxLength: 20,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(tails, fc.nat(12), fc.constantFrom("", "\ufeff"), async (tail, short, mark) => {
      const text = `${"b".repeat(CHUNK - short)}${tail}\n`;
      const location = join(folderWith({ f: Buffer.from(mark + text) }), "f");
      const lines = [];
      for await (const chunk of readLines({ path: "f", location })) lines.push(...chunk);
      const ending = (line: string) => `${line.length} ${line.slice(-20)}`;
      const expected = text.split(/\r\n?|\n/).flatMap((line, at) => (line.trim() ? [[at + 1, ending(line)]] : []));
      expect(lines.map((line) => [line.number, ending(line.text)])).toEqual(expected);
      const again = [...textsAt({ file: location, bounds: lines.flatMap(({ start, end }) => [start, end]) })];
      expect(again.map(ending)).toEqual(expected.map(([, line]) => line));
    }),
    { numRuns: 100 },
  );
});
