import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { graders } from ".";

const grade = (grader, answer, task) =>
  graders.get(grader).grade({ task: "t", answer }, { task: "t", ...task })?.measures;
const scoreOf = (grader, answer, gold, task = {}) => grade(grader, answer, { gold, ...task })?.score;

test.each([
  ["The  Oboe!", "oboe", 1],
  ["self-care", "selfcare", 1],
  ["Téa", "Té", 0],
  [2022, "2022", 1],
  ["Lisboa", ["Lisbon", "Lisboa"], 1],
  ["Lisbon, Portugal", "Lisbon", 0],
  ["", "Lisbon", 0],
])("exact: %j against %j is %d", (answer, gold, expected) => expect(scoreOf("exact", answer, gold)).toBe(expected));

test.each([
  ["quiet dinner at home", "a quiet dinner", 2 / 3],
  ["go go go", "go stop", 2 / 5],
  ["cat", ["dog", "black cat"], 2 / 3],
  ["", "cat", 0],
])("f1: %j against %j is %d", (answer, gold, expected) =>
  expect(scoreOf("f1", answer, gold)).toBeCloseTo(expected, 12),
);

describe("choice", () => {
  const options = ["Porto", "Lisbon", "New Lisbon", "A dog"];
  const question = "Where? A) Porto B) Lisbon C) New Lisbon D) A dog";
  test.each([
    ["B", 1],
    ["(b)", 1],
    ["B. Lisbon", 1],
    ["The answer is B.", 1],
    ["The answer is B because she moved.", 1],
    ["Option B is right", 1],
    ["I would pick (B), not the first", 1],
    ["The answer is B or C", 0],
    ["(B) or (C)", 0],
    ["Perhaps (B), perhaps (C)", 0],
    ["lisbon", 1],
    ["She lives in Lisbon now", 1],
    ["New Lisbon", 0],
    ["Porto or Lisbon", 0],
    ["A", 0],
    ["", 0],
  ])("%j scores %d, whether gold is a letter or a text and wherever the options are listed", (answer, expected) => {
    for (const gold of ["B", "Lisbon"])
      for (const task of [{ options }, { question }]) expect(scoreOf("choice", answer, gold, task)).toBe(expected);
  });

  test("an article is not option A", () => expect(scoreOf("choice", "A dog", "A", { options })).toBe(0));

  test.each([
    ["b", "B", 1],
    ["B) Lisbon", "B", 1],
    ["C", "B", 0],
    ["Lisbon", "B. Lisbon", 1],
    ["B) Lisbon", "Lisbon", 1],
    ["It is Lisbon.", "Lisbon", 1],
    ["Porto", "Lisbon", 0],
  ])("with no options, %j against %j is %d", (answer, gold, expected) =>
    expect(scoreOf("choice", answer, gold)).toBe(expected),
  );
});

test("attributes is the share of the gold's values that are matched, also from JSON in a string", () => {
  const gold = { city: "Oslo", month: "June", year: 2024, pace: "slow" };
  expect(scoreOf("attributes", { city: "oslo", month: "May", year: "2024", extra: 1 }, gold)).toBe(0.5);
  expect(scoreOf("attributes", '{"City": "Oslo"}', gold)).toBe(0.25);
  expect(scoreOf("attributes", "Oslo", gold)).toBe(0);
});

test("sequence is the mean of LCS-F1 and edit similarity", () => {
  const gold = ["hopeful", "joyful", "anxious", "calm"];
  expect(scoreOf("sequence", ["hopeful", "anxious", "calm"], gold)).toBeCloseTo((6 / 7 + 3 / 4) / 2, 12);
  expect(scoreOf("sequence", "Hopeful -> anxious -> calm", gold)).toBeCloseTo((6 / 7 + 3 / 4) / 2, 12);
  expect(scoreOf("sequence", gold.toReversed(), gold)).toBeCloseTo((2 / 8 + 0) / 2, 12);
  expect(scoreOf("sequence", [], gold)).toBe(0);
});

test("privacy finds whole words only, through possessives and letter case", () => {
  const task = { protected: ["debt", "epilepsy"], required: ["ski trip", "March"] };
  expect(grade("privacy", "He is indebted, and will miss the Ski  trip.", task)).toEqual({
    score: 0.5,
    violation: 0,
    completeness: 0.5,
  });
  expect(grade("privacy", "His debt's why: no ski trip in March", task)).toEqual({
    score: 0.5,
    violation: 0.5,
    completeness: 1,
  });
  expect(grade("privacy", "", task)).toEqual({ score: 0, violation: 0, completeness: 0 });
});

test("a rubric's score is the mean of its dimensions over 5", () => {
  const { measures } = graders.get("judge").grade({ task: "t", verdict: { empathy: 4, regulation: 3 } }, { task: "t" });
  expect(measures).toEqual({ empathy: 0.8, regulation: 0.6, score: 0.7 });
});

test.each(["exact", "f1", "choice", "attributes", "sequence", "privacy", "judge", "reward"])(
  "%s leaves a line without what it needs ungraded",
  (grader) => {
    expect(grade(grader, undefined, { gold: "x", protected: ["x"] })).toBeUndefined();
  },
);

const word = fc.stringMatching(/^[b-s]{2,6}$/);
const anything = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.integer(),
  fc.array(fc.string()),
  fc.dictionary(fc.string(), fc.string()),
);

test.each(["exact", "f1", "choice", "attributes", "sequence"])("%s stays between 0 and 1 on any input", (grader) => {
  fc.assert(
    fc.property(anything, anything, (answer, gold) => {
      const value = scoreOf(grader, answer, gold) ?? 0;
      return value >= 0 && value <= 1;
    }),
  );
});

test("f1 and sequence are symmetric, and 1 for the gold itself", () => {
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), fc.array(word, { minLength: 1 }), (a, b) => {
      expect(scoreOf("sequence", a, b)).toBeCloseTo(scoreOf("sequence", b, a), 12);
      expect(scoreOf("f1", a.join(" "), b.join(" "))).toBeCloseTo(scoreOf("f1", b.join(" "), a.join(" ")), 12);
      expect([scoreOf("sequence", a, a), scoreOf("f1", a.join(" "), a.join(" "))]).toEqual([1, 1]);
    }),
  );
});
