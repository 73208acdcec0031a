import fc from "fast-check";
import { expect, test } from "vitest";
import { extractPrediction, memagent } from "./memagent";

const measures = (answer: string, gold: string | string[]) =>
  memagent.grade({ task: "t", answer }, { task: "t", gold })?.measures ?? {};

test.each([
  ["So the answer is **Lake Orma**.", "Lake Orma"],
  ["the answer is one, or the answer is ... two.. <｜end▁of▁sentence｜>", "two"],
  ["The answer is Orma", null],
  ["<think>the answer is A</think> the answer is B", "B"],
  ["<think>the answer is A</think> I cannot say", null],
  ["the answer is A</think> ", "A</think>"],
])("the phrase in %j gives %j", (response, prediction) => {
  expect(extractPrediction(response, "phrase")).toBe(prediction);
});

test.each([
  ["\\boxed{one} and \\boxed{\\text{two}}.", "\\text{two}"],
  ["$\\boxed 12$ then \\boxed{13}", "12"],
  ["\\boxed{one} and \\boxed{open", null],
  ["\\fbox{one}", null],
])("the box in %j gives %j", (response, prediction) => {
  expect(extractPrediction(response, "boxed")).toBe(prediction);
});

test.each([
  ["Henry V", "Henry VI", { score: 1, strict: 0, em: 0, f1: 0.5 }],
  ["in the year 3,677", "3677", { score: 1, strict: 1, em: 0, f1: 0.5 }],
  ["the", "Orma", { score: 1, strict: 0, em: 0, f1: 0 }],
  ["", "Orma", { score: 0, strict: 0, em: 0, f1: 0 }],
  ["yes it is", "Yes", { score: 1, strict: 1, em: 0, f1: 0 }],
  ["Té", "Téa", { score: 1, strict: 0, em: 0, f1: 0 }],
  ["Orma lake", "Orma", { score: 1, strict: 1, em: 0, f1: 0.67 }],
  ["Vell", ["Orma", "Vell"], { score: 0, strict: 0, em: 0, f1: 0 }],
])("%j against %j", (answer, gold, expected) => {
  expect(measures(answer, gold)).toEqual(expected);
});

test("an F1 of exactly 0.125 rounds to the even digit, as in Python", () => {
  expect(measures("x b c d e f g h", "x j k l m n o p").f1).toBe(0.12);
});

test("em implies strict sub-EM, which implies sub-EM", () => {
  const text = fc.array(fc.constantFrom("a", "no", "or", "ma", " ", ",", "é")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (answer, gold) => {
      const { em = 0, strict = 0, score = 0, f1 = -1 } = measures(answer, gold);
      return em <= strict && strict <= score && f1 >= 0 && f1 <= 1;
    }),
  );
});

test("whatever words are boxed or stated come back", () => {
  fc.assert(
    fc.property(fc.string(), fc.stringMatching(/^\w[\w ,]*\w$/), (preamble, said) => {
      expect(extractPrediction(`${preamble} the answer is ${said}.`, "phrase")).toBe(said);
      expect(extractPrediction(`${preamble} \\boxed{${said}}`, "boxed")).toBe(said);
    }),
  );
});
