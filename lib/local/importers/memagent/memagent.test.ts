import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const TRACK = "ruler-hotpotqa";
const GOLD = ["Lake Orma", "Henry VI"];
const question = (num_docs: number, index: number) => ({
  input: `Q${index}?`,
  answers: [GOLD[index]],
  num_docs,
  index,
});
const row = (docs: number, index: number, pred: string, more = {}) => ({
  ...question(docs, index),
  _id: index,
  response: `So the answer is ${pred}.`,
  pred,
  ...more,
});

const results = {
  "results/ruler_hqa_50/recurrent.jsonl": [
    row(50, 1, "Henry V", { judge_sub_em: 1, judge_em: 0, judge_f1: 0.5 }),
    row(50, 0, "the lake Orma", { judge_sub_em: 1, judge_em: 1, judge_f1: 1 }),
  ],
  "results/ruler_hqa_25600/recurrent.jsonl": [row(25600, 0, "Lake Orma, north"), row(25600, 1, "Anne")],
};
const dataset = (docs: number, context: unknown) => [0, 1].map((index) => ({ context, ...question(docs, index) }));

test("a method's files are one run, by length, with a question's lengths in one cluster", async () => {
  const { metric, report, tasks, codes } = await score(folderWith(results));
  expect(report).toMatchObject({ format: "memagent", benchmark: "mmpo", system: "recurrent" });
  expect(["sub-em", "sub-em-strict", "em"].map((id) => metric(TRACK, id)?.value)).toEqual([0.75, 0.5, 0.25]);
  expect(metric(TRACK, "f1")?.value).toBeCloseTo((0.5 + 1 + 0.8 + 0) / 4);
  expect(metric(TRACK, "sub-em")).toMatchObject({
    trust: "checked",
    slices: { length: { "7K": { value: 1, n: 2 }, "3.5M": { value: 0.5, n: 2 } } },
  });
  expect(tasks.map(({ id, task }) => [id, task.cluster])).toEqual([
    ["7K#1", "question 1"],
    ["7K#0", "question 0"],
    ["3.5M#0", "question 0"],
    ["3.5M#1", "question 1"],
  ]);
  expect(metric(TRACK, "em")).toMatchObject({ low: 0, high: 1 });
  expect(tasks[0]?.extracted).toBe("Henry V");
  expect(report.claims.map(({ outcome }) => outcome)).toEqual(["agrees", "agrees", "agrees"]);
  expect(codes).toEqual(["missing-tasks"]);
});

test("the dataset files are a key, even where a long context hides the other fields", async () => {
  const key = folderWith({
    "eval_50.json": dataset(50, "word ".repeat(40_000)),
    "eval_25600.json": dataset(25600, [4]),
  });
  const { metric, codes } = await score(folderWith(results), { key });
  expect(metric(TRACK, "sub-em")).toMatchObject({ value: 0.75, n: 4, trust: "rescored" });
  expect(codes).toEqual([]);
});

test("each method is a run, and its predictions tell how it extracts", async () => {
  const response = "I doubt that the answer is Vell: \\boxed{Lake Orma}";
  const { report } = await score(
    folderWith({
      "ruler_hqa_50/a.jsonl": [row(50, 0, "Lake Orma", { response })],
      "ruler_hqa_50/b.jsonl": [row(50, 0, "Vell: \\boxed{Lake Orma}", { response })],
    }),
  );
  const runs = [report, ...(report.others ?? [])];
  expect(runs.map(({ system, tracks }) => [system, tracks[0]?.metrics.em?.value])).toEqual([
    ["a", 1],
    ["b", 0],
  ]);
});

test("one method in two experiments stays two runs", async () => {
  const rows = [row(50, 0, "Vell")];
  const { report } = await score(folderWith({ "x/ruler_hqa_50/m.jsonl": rows, "y/ruler_hqa_50/m.jsonl": rows }));
  expect([report.system, report.others?.[0]?.system]).toEqual(["x/m", "y/m"]);
});

test("repeated samples are trials in the order of their ids, and fold before tasks are averaged", async () => {
  const rows = [row(50, 0, "Vell", { _id: 2 }), row(50, 0, "Lake Orma"), row(50, 1, "Henry VI")];
  const { metric, tasks } = await score(folderWith({ "m.jsonl": rows }));
  expect(tasks.map(({ trial }) => trial)).toEqual([1, 0, 0]);
  expect(metric(TRACK, "sub-em")).toMatchObject({ value: 0.75, n: 2 });
});

test("a repeated row and an edited score are errors", async () => {
  const edited = [row(50, 0, "Vell", { judge_sub_em: 1 })];
  expect((await score(folderWith({ "m.jsonl": edited }))).codes).toContain("claim-mismatch");
  expect((await score(folderWith({ "m.jsonl": [...edited, ...edited] }))).codes).toContain("duplicate-task");
});

test("a row without its gold names the line", async () => {
  const folder = folderWith({ "m.jsonl": [row(50, 0, "Vell"), row(50, 1, "Vell", { answers: [] })] });
  await expect(score(join(folder, "m.jsonl"))).rejects.toThrow(/m\.jsonl, line 2: "answers/);
});
