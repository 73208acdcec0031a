import fc from "fast-check";
import { expect, test } from "vitest";
import { keywordShare, noteRecall } from "./fact-keywords";
import { stripAsPython } from "./python-spaces";

test("long words count with their repeats, trimmed, as substrings", () => {
  expect(keywordShare("The (cache) evicts cache entries: ever.", "caches are full")).toBe(2 / 4);
});

test("a fact with no long word is matched by its untrimmed words", () => {
  expect(keywordShare("It is 42.", "it was 42")).toBe(1 / 3);
  expect(keywordShare(" ", "anything")).toBe(0);
});

test("words part where Python parts them", () => {
  expect(keywordShare("cache\u001fevicts", "cache")).toBe(1 / 2);
  expect(keywordShare("cache\ufeffevicts", "cache evicts")).toBe(0);
});

test("a fact is wholly found in itself", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (fact) => {
      expect(keywordShare(fact, fact.toLowerCase())).toBe(stripAsPython(fact) ? 1 : 0);
    }),
  );
});

test("note recall is capped only after an intermediate answer, and so depends on the order", () => {
  const bridge = { text: "Harbour built overnight", answer: "Velm" };
  const plain = { text: "Lighthouse keeper retired", answer: "" };
  const notes = "harbour built in VELM; lighthouse keeper";
  expect(noteRecall(notes, { requiredFacts: [bridge, plain] })).toBe(1.5);
  expect(noteRecall(notes, { requiredFacts: [plain, bridge] })).toBe(1);
  expect(noteRecall(notes, { requiredFacts: [plain, null] })).toBe(0.5);
  expect(noteRecall("", { requiredFacts: [plain] })).toBe(0);
});

test("deep research leaves brackets on a word", () => {
  expect(noteRecall("harbour", { requiredFacts: [{ text: "[harbour]", answer: "" }] })).toBe(0);
});
