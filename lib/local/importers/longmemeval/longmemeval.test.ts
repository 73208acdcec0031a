import { join } from "node:path";
import { expect, test } from "vitest";
import { readKey } from "@/lib/local/pipeline";
import { folderWith, jsonLines } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const item = (question_id: string, question_type: string, answer: unknown) => ({
  question_id,
  question_type,
  question: "How many ferns do I have?",
  answer,
  haystack_session_ids: ["told", "filler"],
  haystack_dates: ["2023/05/20 (Sat) 02:21", "2023/04/01 (Sat) 10:00"],
  haystack_sessions: [
    [
      { role: "assistant", content: "Hello." },
      { role: "user", content: "I have 3 ferns.", has_answer: true },
    ],
    [{ role: "user", content: "Filler." }],
  ],
  answer_session_ids: ["told"],
});
const dataset = [
  item("001", "multi-session", 3),
  item("b", "multi-session", 3),
  item("c_abs", "knowledge-update", "Not said"),
];
const key = () => join(folderWith({ "data.json": dataset }), "data.json");

const hypotheses = dataset.map(({ question_id }) => ({ question_id, hypothesis: "Three" }));
const judged = (model: string, labels: boolean[]) =>
  labels.map((label, index) => JSON.stringify({ ...hypotheses[index], autoeval_label: { model, label } })).join("\n");
const scored = (files: Record<string, unknown>, track?: string) =>
  score(folderWith(files), { key: key(), declared: { track } });

test("the dataset is a key for all three splits, with only the sessions that hold evidence", async () => {
  const { key: read } = await readKey({ location: key() });
  expect(read.find("001").map(({ track }) => track)).toEqual(["s", "m", "oracle"]);
  expect(read.find("001", "s")[0]).toMatchObject({ gold: "3", evidence: ["told_2"], facts: [{ text: "3", step: 2 }] });
  expect(read.find("c_abs", "s")[0]).toMatchObject({ unanswerable: true, facts: [] });
  expect(read.sessions.get("001")).toMatchObject([{ step: 2, time: "2023-05-20T02:21:00Z" }]);
});

test("hypotheses and their judged copy are one run", async () => {
  const { report, metric } = await scored(
    { "h.jsonl": hypotheses, "h.jsonl.eval-results-x": judged("x", [true, false, true]) },
    "S",
  );
  expect(report).toMatchObject({ format: "longmemeval", judge: "x", findings: [] });
  expect(report.others).toBeUndefined();
  expect(metric("s", "judge")).toMatchObject({
    value: 2 / 3,
    abilities: { "multi-session": { value: 1 / 2 } },
    slices: { answerable: { no: { value: 1, n: 1 } } },
  });
});

test("two judges who disagree give two runs, and judging that was cut short leaves tasks ungraded", async () => {
  const { report, codes } = await scored(
    { "h.jsonl": hypotheses, "h.jsonl.x": judged("x", [true]), "h.jsonl.y": judged("y", [false]) },
    "m",
  );
  expect(report).toMatchObject({ judge: "x", others: [{ judge: "y" }] });
  expect(codes).toEqual(["ungraded-tasks"]);
});

test("a run on no declared split is readable, on no split's board, and told how to get there", async () => {
  const { report, tasks } = await scored({ "h.jsonl": judged("x", [true, false, true]) });
  expect(report.tracks).toMatchObject([{ track: "undeclared", metrics: { judge: { value: 2 / 3 } } }]);
  expect(report.findings[0]).toMatchObject({ code: "not-rankable", remedy: expect.stringContaining("--track") });
  expect(tasks[0].task.question).toBe("How many ferns do I have?");
});

test("side files give the verdicts, what was retrieved, the split and the claims", async () => {
  const files = (overall_micro: number) => ({
    "hypotheses.jsonl": hypotheses,
    "a_labels.jsonl": hypotheses.map(({ question_id }) => ({ question_id, correct: question_id === "b" })),
    "retrieval.jsonl": [{ question_id: "001", retrieval_results: { ranked_items: [{ corpus_id: "told_2" }] } }],
    "run.json": { system: "Mine", split: "s_full", judge_model: "x", metrics: { overall_micro, macro: 0.25 } },
  });
  const { report, tasks } = await scored(files(0.333));
  expect(report).toMatchObject({ system: "Mine", judge: "x", tracks: [{ track: "s" }], findings: [] });
  expect(tasks[0].result.retrieved).toEqual([{ id: "told_2", text: "user: I have 3 ferns." }]);
  expect((await scored(files(0.5))).codes).toEqual(["claim-mismatch"]);
});

const forked = (fields: (right: boolean) => object) =>
  dataset.map(({ question_id, question_type, question }, index) => ({
    question_id,
    question_type,
    question,
    ...fields(index < 2),
  }));

test.each([
  ["another name for the verdict", { "r.jsonl": forked((right) => ({ hypothesis: "Three", is_correct: right })) }],
  [
    "rows inside a document",
    { "r.json": { accuracy: 0.67, results: forked((right) => ({ hypothesis: "Three", correct: right })) } },
  ],
  [
    "names that LoCoMo's harnesses use too",
    { "r.json": forked((right) => ({ prediction: "Three", llm_score: Number(right) })) },
  ],
  ["`answer` beside a gold", { "r.jsonl": forked((right) => ({ answer: "Three", ground_truth: 3, label: right })) }],
  [
    "outcomes under a cutoff",
    {
      "r.json": forked((right) => ({
        cutoff_results: { top_9: { generated_answer: "Three", judgment: right ? "PASS" : "FAIL" } },
      })),
    },
  ],
])("reads a fork with %s", async (_what, files) => {
  const { report, metric, tasks } = await scored(files, "s");
  expect(report).toMatchObject({ format: "longmemeval", findings: [] });
  expect(metric("s", "judge")).toMatchObject({ n: 3, value: expect.closeTo(2 / 3) });
  expect(JSON.stringify(tasks[0])).toContain('"answer":"Three"');
});

test("of two dataset files in a folder, neither is picked in silence", async () => {
  const location = folderWith({ "oracle.json": dataset, "s.json": dataset });
  await expect(readKey({ location })).rejects.toThrow("s.json: this is a second dataset file, beside oracle.json");
});

test("a retrieval log is read though each line starts with a long history, and gives recall", async () => {
  const log = dataset.map((row, at) => ({
    ...row,
    haystack_sessions: [[{ role: "user", content: "chat ".repeat(40_000) }]],
    retrieval_results: {
      query: row.question,
      ranked_items: [{ corpus_id: at ? "answer_other" : "answer_told", text: "Ferns" }],
    },
  }));
  const withIds = dataset.map((row) => ({
    ...row,
    haystack_session_ids: ["answer_told", "filler"],
    answer_session_ids: ["answer_told"],
  }));
  const options = { key: join(folderWith({ "data.json": withIds }), "data.json"), declared: { track: "s" } };
  const { report, metric, tasks } = await score(
    folderWith({ log: jsonLines(log), judged: judged("x", [true, false, true]) }),
    options,
  );
  expect([report.others, tasks[0].result.retrieved]).toEqual([undefined, [{ id: "answer_told", text: "Ferns" }]]);
  expect(metric("s", "recall-all")).toMatchObject({ value: 0.5, n: 2 });
  const alone = await score(folderWith({ log: jsonLines(log) }), options);
  expect([alone.metric("s", "recall-any")?.value, alone.codes]).toEqual([0.5, ["not-rankable"]]);
});

test("verdicts with no answers are a checked run", async () => {
  const rows = forked((right) => ({
    cutoff_results: { top_5: { judgment: right ? "PASS" : "FAIL", supporting_evidence: "3" } },
  }));
  const { metric, codes } = await scored({ "r.json": { evaluations: rows } }, "s");
  expect([metric("s", "judge"), codes]).toMatchObject([{ n: 3, value: expect.closeTo(2 / 3), trust: "checked" }, []]);
});
