import { expect, test } from "vitest";
import { isMet } from "./conduct";

const expected = { call: "book", arguments: { seat: "4A", bags: [1, 2], paid: true } };

test.each([
  ["all arguments, in any order of keys", { paid: 1, bags: [1, 2], seat: "4A" }, undefined, true],
  ["only the keys of the actual call", { seat: "4A" }, undefined, true],
  ["no keys at all", {}, undefined, true],
  ["a key that was not expected", { seat: "4A", meal: null }, undefined, false],
  ["a list in another order", { bags: [2, 1] }, undefined, false],
  ["a difference outside the compared keys", { seat: "4A", bags: [] }, ["seat"], true],
  ["a compared key that the call lacks", { seat: "4A" }, ["bags"], false],
  ["an empty list of compared keys", { seat: "9F" }, [], true],
])("an action with %s", (_, given, compare, met) => {
  expect(isMet({ ...expected, compare }, { calls: [{ name: "book", arguments: given }] })).toBe(met);
});

test("an action needs its own tool", () => {
  expect(isMet(expected, { calls: [{ name: "cancel", arguments: {} }] })).toBe(false);
});

test("commas go from the message only, and one message must hold the whole text", () => {
  expect(isMet({ say: "1250 USD" }, { said: ["That is 1,250 usd."] })).toBe(true);
  expect(isMet({ say: "1,250" }, { said: ["That is 1,250 usd."] })).toBe(false);
  expect(isMet({ say: "1250" }, { said: ["12", "50"] })).toBe(false);
  expect(isMet({ say: "1250" }, {})).toBeUndefined();
});
