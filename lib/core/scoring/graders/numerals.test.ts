import fc from "fast-check";
import { expect, test } from "vitest";
import { graders } from "./index";

const grade = (grader: string, answer: unknown, gold: unknown, task = {}) =>
  graders.get(grader).grade({ task: "t", answer }, { task: "t", gold, ...task })?.measures.score;

test.each([
  ["3.0", 3, 1],
  ["1,200.50", "1200.5", 1],
  [".5", "0.50", 1],
  ["1e3", "1000", 1],
  ["2.5e-2", "0.025", 1],
  ["−5", "-5.0", 1],
  ["-0.0", "0", 1],
  ["$12.00.", "12", 1],
  ["It is 2.50 km", "it is 2.5 km", 1],
  ["2023-05-08", "2023/05/08", 1],
  ["COVID-19", "covid19", 1],
  ["A.", "a", 1],
  ["2.5", "25", 0],
  ["2.5kg", "25kg", 0],
  ["2,5", "25", 0],
  ["1/2", "12", 0],
  ["-5", "5", 0],
  ["100", "1", 0],
  ["90071992547409931", "90071992547409932", 0],
  ["", "A", 0],
  ["the", "A", 0],
  ["+", "-", 0],
])("%j against %j scores %d under exact and F1", (answer, gold, score) => {
  expect([grade("exact", answer, gold), grade("f1", answer, gold)]).toEqual([score, score]);
});

test("attributes, sequences and choices compare numbers in the same way", () => {
  expect(grade("attributes", { age: "3.0", debt: "-5" }, { age: 3, debt: 5 })).toBe(0.5);
  expect(grade("sequence", ["1.0", "2.0"], [1, 2])).toBe(1);
  expect(grade("sequence", ["2.5"], [25])).toBe(0);
  const options = ["5", "-5", "2.5", "2"];
  expect(["5.0", "-5", "It is 2.5", "2.0"].map((answer) => grade("choice", answer, "B", { options }))).toEqual([
    0, 1, 0, 0,
  ]);
  expect(grade("choice", "It is 2.50", "C", { options })).toBe(1);
  expect(grade("choice", "2.5", "5")).toBe(0);
});

test("two numbers match exactly when they are equal, however they are printed", () => {
  const cents = fc.integer({ min: -2000, max: 2000 });
  fc.assert(
    fc.property(cents, cents, fc.integer({ min: 2, max: 6 }), (a, b, decimals) => {
      expect(grade("exact", (a / 100).toFixed(decimals), a / 100)).toBe(1);
      expect(grade("exact", (a * 1000).toLocaleString("en"), (a * 1000).toExponential())).toBe(1);
      expect(grade("exact", (a / 100).toFixed(decimals), b / 10)).toBe(Number(a === b * 10));
    }),
    { seed: 1 },
  );
});

test("a benchmark's official rule still reads digits as text", () => {
  expect(grade("locomo-f1", "2.5", "25", { ability: "single-hop" })).toBe(1);
  expect(grade("aime", "25", "025")).toBe(0);
});
