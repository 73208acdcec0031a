import fc from "fast-check";
import { expect, test } from "vitest";
import { wordDiff } from "./word-diff";

const without = (change: string, pieces: ReturnType<typeof wordDiff>) =>
  pieces.flatMap((piece) => (piece.change === change ? [] : piece.text)).join("");

const changes = (before: string, after: string) =>
  wordDiff(before, after).flatMap(({ change, text }) => (change ? `${change} ${text}` : []));

test("a diff holds both texts exactly, however long their shared parts are", () => {
  const text = fc
    .array(fc.constantFrom("tea", "teal", " ", "  ", "\n", "\r\n", "🍵", "茶", "."))
    .map((words) => words.join(""));
  fc.assert(
    fc.property(text, text, fc.constantFrom("", "x".repeat(40_000), "ab ".repeat(15_000)), (a, b, shared) => {
      const [before, after] = [shared + a + shared, shared + b + shared];
      const pieces = wordDiff(before, after);
      expect(without("added", pieces) === before && without("removed", pieces) === after).toBe(true);
    }),
    { numRuns: 60 },
  );
});

test("neighbouring words change as one phrase", () => {
  expect(changes("Keeps her bees in the north field now", "Keeps her bees in the old orchard now")).toEqual([
    "removed north field",
    "added old orchard",
  ]);
});

test("unrelated texts are replaced whole", () => {
  expect(changes("Rows a boat on Sundays", "Has a fear of moths")).toEqual([
    "removed Rows a boat on Sundays",
    "added Has a fear of moths",
  ]);
});

test("one word is found in the middle of five megabytes", () => {
  const half = "some filler words ".repeat(140_000);
  expect(changes(`${half}red ${half}`, `${half}green ${half}`)).toEqual(["removed red", "added green"]);
});
