import { expect, test } from "vitest";
import { boardWith, contender } from "@/lib/testing/contenders";
import { confoundsOf } from "./confounds";

function run({ contextChars = 1000, judge = "strict", reasoner = "model-a" as string | null, ...named }) {
  const made = contender("run", 50, { judge, reasoner });
  made.report.contextChars = contextChars;
  Object.assign(made.report.metrics.score, { trust: "checked", byVerdicts: true });
  return { ...made, ...named };
}

test.each([
  [{ contextChars: 1400 }, []],
  [{ reasoner: "model-b" }, ["The reasoners differ: model-a against model-b."]],
  [{ reasoner: null }, ["Only one run names its reasoner, which is model-a."]],
  [{ judge: "lenient" }, ["The judges differ: strict against lenient."]],
  [{ contextChars: 3000 }, ["The retrieval budgets differ: 1,000 against 3,000 characters a task."]],
  [{ contextChars: 3000, parameters: { budget: "3000" } }, []],
  [{ contextChars: 3000, parameters: { seed: "2" } }, [expect.stringContaining("budgets differ")]],
  [
    { contextChars: 3000, parameters: { budget: "3000" }, system: "other" },
    [expect.stringContaining("budgets differ")],
  ],
])("a run that differs by %j is compared with the warnings %j", (change, warnings) => {
  expect(confoundsOf(run({}), run(change), boardWith())).toEqual(warnings);
});
