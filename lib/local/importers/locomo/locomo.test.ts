import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readKey } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { F1, key, rows } from "@/lib/testing/locomo";
import { score } from "@/lib/testing/score";

const mem0 = rows(({ gold, said, right }) => ({ answer: gold, response: said, llm_score: Number(right) }));
const zep = rows(({ gold, said, right }) => ({ golden_answer: gold, answer: said, grade: right }));
const official = rows(({ gold, said, f1 }) => ({ answer: gold, "gpt-4.1_prediction": said, "gpt-4.1_f1": f1 }));
const backboard = rows(({ gold, said, right }) => ({
  expected_answer: gold,
  ai_response: said,
  evaluation: { is_correct: right },
}));
const backboardFile = (responses: object[], right: number) => ({
  total: responses.length,
  accuracy_percentage: (100 * right) / responses.length,
  by_type: { all: { responses } },
  responses,
});
const evermemos = rows(({ gold, said, right }) => ({
  golden_answer: gold,
  generated_answer: said,
  llm_judgments: { a: right, b: right },
}));
const exia = rows(({ gold, said, right }) => ({ gold, response: said, label: right ? "CORRECT" : "WRONG" }));

const scored = (files: Record<string, unknown>) => score(folderWith(files), { key: key() });

test("the dataset becomes tasks with their facts, and sessions with their turns", async () => {
  const { key: read, benchmark } = await readKey({ location: key() });
  expect(benchmark).toBe("locomo");
  expect(read.find("conv-01#0")[0].facts).toEqual([
    { text: "oboe", step: 2, subject: "Ines" },
    { text: "drums", step: 10, subject: "Ines" },
  ]);
  expect(read.find("conv-01#3")[0]).toMatchObject({ track: "adversarial", unanswerable: true, gold: undefined });
  expect(read.sessions.get("conv-01")).toMatchObject([
    { step: 2, time: "2021-01-08T13:56:00Z" },
    {
      step: 10,
      time: "2021-03-03T00:09:00Z",
      messages: [{ name: "Ines", id: "D10:1", content: "I took up the drums.\n[Image: a drum kit]" }],
    },
  ]);
});

test.each(
  Object.entries({
    "mem0's": { "r.json": { 1: mem0.slice(0, 3), 0: mem0.slice(3) } },
    "MIRIX's": { "r.json": { detailed_results: mem0 } },
    "Zep's": { "r.json": { any_name: zep } },
    "EverMemOS's": { "r.json": { detailed_results: { user_0: evermemos } } },
    "EXIA's": { "r.json": { results: [{ conv_idx: 0, qa_results: exia }] } },
    "Backboard's": {
      "c_1.json": backboardFile(backboard.slice(0, 3), 2),
      "c_2.json": backboardFile(backboard.slice(3), 2),
    },
    "a folder to a conversation": { "c1/r.json": mem0.slice(0, 3), "c2/r.json": mem0.slice(3) },
    "mixed fields": { "r.json": [...mem0.slice(0, 2), ...exia.slice(2, 4), evermemos[4]] },
    "JSON Lines": { "r.jsonl": mem0 },
    "categories by name": { "r.json": mem0.map((row) => ({ ...row, category: "temporal" })) },
    "before and after judging": {
      "a.json": { 0: zep },
      "b.json": { 0: zep.map(({ grade, category, ...row }) => row) },
    },
  }),
)("reads %s as one whole run", async (_name, files) => {
  const { report, metric, codes } = await scored(files);
  expect(report).toMatchObject({ format: "locomo", benchmark: "locomo" });
  expect(report.others).toBeUndefined();
  expect(metric("qa", "f1")).toMatchObject({ value: expect.closeTo(F1), n: 5, trust: "rescored" });
  expect(metric("qa", "judge")).toMatchObject({ value: 0.8, trust: "checked" });
  expect(codes).toEqual([]);
});

test("any subset of the rows, in any order, is placed rightly", async () => {
  const byHand = [1 / 2, 2 / 3, 0, 1, 1];
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 1 }), async (picked) => {
      const { metric, codes } = await scored({ "r.json": { 0: picked.map((index) => mem0[index]) } });
      expect(metric("qa", "f1").value * picked.length).toBeCloseTo(
        picked.reduce((sum, index) => sum + byHand[index], 0),
      );
      expect(codes).toEqual(picked.length < 5 ? ["missing-tasks"] : []);
    }),
    { numRuns: 15 },
  );
});

test("a question asked in two categories goes by its number, and a row with no prediction is missing", async () => {
  const trap = { question: "Where does Otto live?", category: "5", answer: "Oslo", response: "Not mentioned" };
  const { tasks, codes } = await scored({ "r.json": [trap, mem0[2], { ...mem0[0], response: null, llm_score: null }] });
  expect(tasks.slice(0, 3).map(({ id, status }) => `${id} ${status}`)).toEqual([
    "conv-01#3 passed",
    "conv-01#2 failed",
    "conv-01#0 missing",
  ]);
  expect(codes).toEqual(["missing-tasks"]);
});

test.each([
  ["duplicate-task", [...mem0, mem0[0]]],
  ["unknown-task", [...mem0, { ...mem0[0], question: "Who?" }]],
  ["gold-mismatch", mem0.map((row) => ({ ...row, answer: row.response }))],
])("raises %s, and the figure stands", async (code, file) => {
  const { codes, metric } = await scored({ "r.json": file });
  expect(new Set(codes)).toEqual(new Set([code]));
  expect(metric("qa", "f1").value).toBeCloseTo(F1);
});

test("a row without its question is refused, and not passed over", async () => {
  await expect(scored({ "r.json": { 0: [mem0[0], { response: "Ghent" }] } })).rejects.toThrow(
    '0[1]: "question" is missing',
  );
});

test("two models in a file, and two files that answer differently, are two runs", async () => {
  const both = await scored({ "r.json": [{ qa: official.map((row) => ({ ...row, mine_prediction: "Ghent" })) }] });
  expect(both.report).toMatchObject({
    system: "gpt-4.1",
    reasoner: "gpt-4.1",
    others: [{ system: "mine", reasoner: null }],
  });
  expect(both.report.others[0].tracks[0].metrics.f1.value).toBe(1 / 5);
  const apart = await scored({ "run1.json": mem0, "run2.json": mem0.with(2, { ...mem0[2], response: "Ghent" }) });
  expect(apart.report).toMatchObject({ system: "run1", others: [{ system: "run2" }] });
});

test("memories and times from before judging stay with the judged run", async () => {
  const searched = mem0.map(({ llm_score, ...row }) => ({
    ...row,
    speaker_1_memories: [{ memory: "Plays the oboe", timestamp: "8 January", score: 0.5 }],
    speaker_1_graph_memories: null,
    response_time: 1.5,
  }));
  const { tasks } = await scored({ "eval/scores.json": { 0: mem0 }, "results/search.json": { 0: searched } });
  expect(tasks[0].result).toMatchObject({
    verdict: 1,
    retrieved: ["8 January: Plays the oboe"],
    usage: { seconds: 1.5 },
  });
});

test("a retrieval run has recall and no rank", async () => {
  const { metric, codes, report } = await scored({
    "r.json": rows(({ gold }) => ({ answer: gold, retrieved_ids: ["session_2"] })),
  });
  expect(metric("qa", "recall").value).toBe((1 / 2 + 1 + 1) / 5);
  expect(metric("qa", "f1")).toBeUndefined();
  expect(codes).toEqual(["not-rankable"]);
  expect(report.findings[0].remedy).toContain("each line needs an answer");
});

test("without a key the file's own gold is used, and ids do not depend on order", async () => {
  const run = await score(folderWith({ "r.json": { 0: mem0.slice(0, 3), 1: mem0.slice(3) } }));
  const reversed = await score(folderWith({ "r.json": mem0.toReversed() }));
  expect(run.metric("qa", "f1")).toMatchObject({ value: expect.closeTo(F1), trust: "checked" });
  expect(run.tasks[0]).toMatchObject({ episode: "conversation-0", ability: "multi-hop", id: reversed.tasks[4].id });
});

describe("a file's own totals", () => {
  const declined = { question: "Where does Otto live?", category: 5, response: "Unknown", label: "WRONG" };
  // By mem0's rule: 2/3, 2/3, 0, 0 and 0, since "yes;" keeps its semicolon.
  const mem0F1 = 4 / 15;
  const files: Record<string, (extra: number) => Record<string, unknown>> = {
    "under mem0's F1": (extra) => ({
      "r.json": {
        detailed_results: mem0,
        overall_summary: { total_questions: 5, overall_avg_f1_score: mem0F1 + extra },
      },
    }),
    "with category 5 pooled in": (extra) => ({
      "r.json": { total_qa: 6, overall_accuracy: 0.667 + extra, results: [{ qa_results: [...exia, declined] }] },
    }),
    "with category 5 left out, as a percentage": (extra) => ({
      "r.json": { total_questions: 5, accuracy: 80 + 100 * extra, detailed_results: [...exia, declined] },
    }),
    "over several files": (extra) => ({
      "c_1.json": backboardFile(backboard.slice(0, 3), 2 + extra),
      "c_2.json": backboardFile(backboard.slice(3), 2),
    }),
    "as sums of rounded rows": (extra) => ({
      "qa.json": [{ qa: official }],
      "qa_stats.json": { "gpt-4.1": { category_counts: { 2: 1 }, cum_accuracy_by_category: { 2: 0.667 + extra } } },
    }),
    "on each row": (extra) => ({ "qa.json": [{ qa: official.with(2, { ...official[2], "gpt-4.1_f1": extra }) }] }),
  };

  test.each(Object.entries(files))("%s agree when honest, and not when inflated", async (_name, write) => {
    const { report } = await scored(write(0));
    expect(new Set(report.claims.map(({ outcome }) => outcome))).toEqual(new Set(["agrees"]));
    expect((await scored(write(0.0625))).codes).toContain("claim-mismatch");
  });
});

test("another benchmark's questions are not taken for LoCoMo's", async () => {
  const other = [{ id: 1, question: "Capital of Peru?", gold: "Lima", response: "Lima", category: 2 }];
  expect((await score(folderWith({ "r.jsonl": other }))).report.format).toBe("table");
  expect((await score(folderWith({ "r.json": other }))).report.format).toBe("table");
});
