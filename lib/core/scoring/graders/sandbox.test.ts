import { expect, test } from "vitest";
import { graders } from ".";

const grade = (id, answer, task) => graders.get(id).grade({ task: "t", answer }, { task: "t", ...task })?.measures;

const support = {
  gold: { cause: "surprise audit", feeling: ["anxious", "worried"] },
  metadata: { rivals: { cause: ["missed promotion"], feeling: ["lonely"] } },
};

test.each([
  ["You sound worried. Is it the Surprise Audit?", { cause: 1, feeling: 1, score: 1 }],
  ["You sound anxious.", { cause: 0, feeling: 1, score: 0 }],
  ["Anxious or lonely, is it the surprise audit?", { cause: 1, feeling: 0, score: 0 }],
  ["Anxious about the surprise audit or the missed promotion?", { cause: 0, feeling: 1, score: 0 }],
  ["", { cause: 0, feeling: 0, score: 0 }],
])("support: %j", (answer, measures) => {
  expect(grade("support", answer, support)).toEqual(measures);
});

test("support leaves a task ungraded if its gold names no points", () => {
  expect(grade("support", "anxious", { gold: "anxious" })).toBeUndefined();
  expect(grade("support", "anxious", { gold: {} })).toBeUndefined();
});

test("a call needs every argument", () => {
  const task = { gold: { card: "visa-0417", voucher: "TEAL22" } };
  expect(grade("call", '{"voucher": "teal22", "card": "visa-0417"}', task)).toEqual({ score: 1 });
  expect(grade("call", { card: "visa-0417", voucher: "OPAL12" }, task)).toEqual({ score: 0 });
  expect(grade("call", undefined, task)).toBeUndefined();
});
