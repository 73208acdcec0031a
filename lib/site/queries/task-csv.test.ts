import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { TaskListQuery } from "@/lib/site/api/tasks";
import { addKeyVersion, owner, submitFiles } from "@/lib/testing/community";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { requireScoredRuns } from "./scored-runs";
import { runsTaskCsv } from "./task-csv";

eachWithStore();

async function rowsOf(ids: string[], filter = {}) {
  const lines = await runsTaskCsv(await requireScoredRuns(owner, ids), TaskListQuery.parse(filter));
  return parse([...lines].join(""), { columns: true, bom: true });
}

test("several runs make one table, with empty cells for the parameters and slices that a run lacks", async () => {
  const quiz = await submitFiles(quizRun("Notes", 7), { declared: { parameters: { budget: "60", bias: "-1e-5" } } });
  const other = await submitFiles({
    "manifest.json": { format: "memboard/1", system: "=Other", reasoner: "m", parameters: { seed: 2 } },
    "results.jsonl": [0, 1].map((trial) => ({
      task: "t",
      trial,
      gold: "1",
      answer: String(trial),
      grader: "exact",
      slices: { hops: "2" },
    })),
  });
  const rows = await rowsOf([quiz, other]);
  expect(rows).toHaveLength(12);
  expect(rows[9]).toMatchObject({ run: quiz, task: "q9", synthetic: "true", status: "failed", score: "0" });
  expect(rows[9]).toMatchObject({ "param.budget": "60", "param.bias": "-1e-5", "param.seed": "", "slice.hops": "" });
  expect(rows[11]).toMatchObject({ run: other, system: "'=Other", reasoner: "m", trial: "1", score: "1" });
  expect(rows[11]).toMatchObject({ "param.budget": "", "param.seed": "2", "slice.hops": "2", synthetic: "false" });
  expect(await rowsOf([quiz, other], { status: "failed" })).toHaveLength(4);
});

test("one run that is unknown or under a hidden key refuses the whole table, and is named", async () => {
  await addKeyVersion();
  const hidden = await submitFiles(quizRun("A", 30, 40));
  await expect(rowsOf([hidden])).rejects.toThrow(`A hidden key graded run ${hidden}`);
  await expect(rowsOf([hidden, "none"])).rejects.toThrow("There is no run none");
});
