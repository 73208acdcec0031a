import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { F1, key, rows } from "@/lib/testing/locomo";
import { score } from "@/lib/testing/score";

const scored = (files: Record<string, unknown>) => score(folderWith(files), { key: key() });
const mem0 = rows(({ gold, said, right }) => ({ answer: gold, response: said, llm_score: Number(right) }));

test.each([
  [
    "MemoryOS's names",
    { "r.json": rows((row) => ({ original_answer: row.gold, system_answer: row.said, correct: row.right })) },
  ],
  ["camel case", { "r.json": rows((row) => ({ groundTruth: row.gold, hypothesis: row.said, isCorrect: row.right })) }],
  [
    "LongMemEval's names",
    { "r.jsonl": rows((row) => ({ question_id: "q", answer: row.gold, hypothesis: row.said, label: row.right })) },
  ],
  [
    "a prediction beside the reply that it came from",
    {
      "r.json": rows((row) => ({
        response: "Let me think.",
        prediction: row.said,
        metrics: { judge_correct: row.right },
      })),
    },
  ],
  [
    "a verdict with its confidence",
    {
      "r.json": rows((row) => ({
        pred: row.said,
        judgment: { label: row.right ? "CORRECT" : "WRONG", confidence: 0.9 },
      })),
    },
  ],
  [
    "questions in lower case, with an instruction after them",
    { "r.json": mem0.map((row) => ({ ...row, question: `${row.question.toLowerCase()} Be brief.` })) },
  ],
  [
    "a header that names the task, and totals under `results`",
    { "r.json": { task: "qa", results: { f1: 1 }, details: mem0 } },
  ],
  ["a manifest of the harness's own", { "manifest.json": { system: "Mine", format: "json" }, "results.json": mem0 }],
  [
    "a CSV file with no ids",
    {
      "r.csv": stringify(
        mem0.map((row) => ({ ...row, note: "Caroline" })),
        { header: true },
      ),
    },
  ],
])("reads %s", async (_what, files) => {
  const { report, metric } = await scored(files);
  expect(report).toMatchObject({ format: "locomo" });
  expect(report.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1) });
  expect(metric("qa", "judge")).toMatchObject({ n: 5, value: 0.8 });
});

test.each([
  ["a mark from 1 to 5", rows(({ said, right }) => ({ response: said, llm_score: right ? 1 : 5 }))],
  ["a label that is the gold", rows(({ said }) => ({ response: said, label: said }))],
])("%s is no verdict", async (_what, results) => {
  const { metric } = await scored({ "r.json": results });
  expect(metric("qa", "f1")?.value).toBeCloseTo(F1);
  expect(metric("qa", "judge")).toBeUndefined();
});

const evaluations = rows(({ gold, said, right }) => ({
  ground_truth_answer: gold,
  cutoff_results: {
    top_10: { generated_answer: said, judgment: right ? "CORRECT" : "WRONG" },
    top_50: { generated_answer: "No idea", judgment: "WRONG" },
  },
})).map((row, index) => ({ question_id: `q${index}`, ...row }));

test("each cutoff is a run", async () => {
  const { report, metric } = await scored({ "r.json": { metadata: { project_name: "Mine" }, evaluations } });
  expect([report, ...(report.others ?? [])].map(({ system, parameters }) => [system, parameters.cutoff])).toEqual([
    ["Mine", "10"],
    ["Mine", "50"],
  ]);
  expect(metric("qa", "f1")?.value).toBeCloseTo(F1);
  expect(report.others?.[0]?.tracks[0]?.metrics.judge).toMatchObject({ n: 5, value: 0 });
});

test("a file for each question is one run, also where a question is asked twice", async () => {
  const { report, metric } = await scored(
    Object.fromEntries(evaluations.map((row) => [`${row.question_id}.json`, row])),
  );
  expect(metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1) });
  expect(report.others?.map(({ tracks }) => tracks[0]?.answered)).toEqual([5]);
});

test("a table with ids of its own stays a table, whoever it speaks of", async () => {
  const { report, metric } = await score(
    folderWith({ "r.csv": "id,question,prediction,gold,category\na,Where is Caroline?,Lima,Lima,1\n" }),
  );
  expect(report.format).toBe("table");
  expect(metric("main", "score")?.value).toBe(1);
});
