import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const problem = (raw_input: string, target: string, final_answer: string, before?: string, after?: string) => ({
  raw_input,
  target,
  final_answer,
  final_output: `So it is ${final_answer}`,
  final_cheatsheet: after ?? null,
  steps: [{ current_cheatsheet: before ?? null }],
});

test("each problem is a task at its step, with an interval over the problems and ids that pair with a baseline's", async () => {
  const baseline = [problem("Find 5 + 7.", "12", "13"), problem("Find 6 * 7.", "42", "41")];
  const { report, metric, tasks, episodes } = await score(
    folderWith({
      "tiny-1.5_Baseline.jsonl": baseline,
      "tiny-1.5_DynamicCheatsheet_Cumulative_2025.jsonl": [
        problem("Find 6 * 7.", "42", "42.", "(empty)", "Multiply."),
        problem("Find 5 + 7.", "12", "35", "Multiply.", "Or add."),
      ],
    }),
  );
  expect(report).toMatchObject({
    system: "DynamicCheatsheet_Cumulative",
    reasoner: "tiny-1.5",
    others: [{ baseline: "no-memory" }],
  });
  // Wilson's interval for 1 of 2.
  expect(metric("main", "score")).toMatchObject({ value: 0.5, low: expect.closeTo(0.0945, 4) });
  expect(tasks[1].result).toMatchObject({ step: 2, retrieved: "Multiply." });
  expect(episodes[0].steps.map(({ delta }) => delta.changes[0].text)).toEqual(["Multiply.", "Or add."]);
  expect((await score(folderWith({ "b.jsonl": baseline }))).tasks[0].id).toBe(tasks[1].id);
});

test("a task with another rule than AIME's is ungraded, and not wrong", async () => {
  const { tasks, codes } = await score(folderWith({ "r.jsonl": [problem("1 2 3 4", "24", "1*2*3*4")] }));
  expect(tasks[0].status).toBe("ungraded");
  expect(codes).toEqual(["not-rankable", "unknown-grader"]);
});

test("a problem with two accepted answers is graded, and either is right", async () => {
  const rows = ["080", "081", "082"].map((said) => problem(`Count ${said}.`, "080 or 081 (both were accepted)", said));
  const { tasks, codes } = await score(folderWith({ "r.jsonl": rows }));
  expect(tasks.map(({ status }) => status)).toEqual(["passed", "passed", "failed"]);
  expect(codes).toEqual([]);
});
