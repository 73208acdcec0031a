import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const declared = { reasoner: "model-a", mode: "10k" };
const judged = (instance_id: string, scores: number[], qa_accuracy: number, strategy = "evicted_basic") => ({
  instance_id,
  strategy,
  qa_scores: scores.map((score, at) => ({ qa_id: `q${at}`, score, predicted_answer: "said", gold_answer: "gold" })),
  fact_scores: [
    { fact_id: "f0", recalled: true, confidence: 0.9 },
    { fact_id: "f1", recalled: false, confidence: 0.8 },
  ],
  qa_accuracy,
  fact_recall: 0.5,
});
const run = (rows: object[], options: object = {}) => score(folderWith({ "out.json": rows }), { declared, ...options });

test("the score is a mean over instances, not over questions", async () => {
  const { metric, report } = await run([
    judged("a", [0.5], 1),
    judged("b", [1, 0.49, 0, 0], 0.25),
    judged("a", [0], 0, "evicted_none"),
  ]);
  expect(metric("codeqa", "score")).toMatchObject({ value: 0.625, n: 2, trust: "checked" });
  expect(report).toMatchObject({ judge: "model-a", mode: "10k", others: [{ baseline: "no-memory" }] });
  expect(report.findings).toEqual([]);
});

test("an instance's accuracy is redone from its questions", async () => {
  const { metric, codes, tasks } = await run([judged("a", [0, 0], 1)]);
  expect([metric("codeqa", "score")?.value, codes, tasks[0]?.status]).toEqual([0, ["reward-mismatch"], "failed"]);
});

test("comparison mode gives a run for each strategy, and asks for what the file lacks", async () => {
  const wide = {
    instance_id: "a",
    num_qa_pairs: 2,
    qa_accuracy_none: 0,
    fact_recall_none: 0,
    qa_accuracy_entity_graph: 0.5,
    fact_recall_entity_graph: 0.75,
  };
  const { report, metric, codes } = await run([wide], { declared: {} });
  expect(report).toMatchObject({
    system: "evicted_entity_graph",
    judge: null,
    others: [{ system: "evicted_none", baseline: "no-memory" }],
  });
  expect([metric("codeqa", "score")?.value, metric("codeqa", "fact-recall")?.value, codes]).toEqual([
    0.5,
    0.75,
    ["undeclared-setup"],
  ]);
});

test("fact retrieval asks no questions, and so has no score", async () => {
  const { report } = await run([judged("a", [], 0, "fact_retrieval")]);
  expect(Object.keys(report.tracks[0]?.metrics ?? {})).toEqual(["fact-recall"]);
});

test("a checkpoint is read alone, and passed over beside the finished file", async () => {
  const rows = [judged("a", [1], 1)];
  expect((await score(folderWith({ "ckpt.jsonl": rows }))).metric("codeqa", "score")?.n).toBe(1);
  expect((await score(folderWith({ "ckpt.jsonl": rows, "out.json": rows }))).report.others).toBeUndefined();
});

const instance = {
  instance_id: "a",
  task_prompt: "Fix it",
  memory_files: {},
  qa_pairs: [0, 1].map((at) => ({
    qa_id: `q${at}`,
    question: "Why?",
    gold_answer: "gold",
    linked_fact_ids: [`f${at}`],
  })),
  grounding_facts: [
    { id: "f0", content: "Parser drops commas" },
    { id: "f1", content: "Cache never expires today" },
  ],
};
const key = () => folderWith({ "set_10k.jsonl": [instance], "set_50k.jsonl": [instance] });
/** The first answer has two of its fact's three long words, and the second one of four. */
const byKeywords = (secondScore: number, confidence = 2 / 3) => ({
  ...judged("a", [], (1 + secondScore) / 2),
  qa_scores: [
    { qa_id: "q0", score: 1, predicted_answer: "The PARSER drops them" },
    { qa_id: "q1", score: secondScore, predicted_answer: "A cache" },
  ],
  fact_scores: [
    { fact_id: "f0", recalled: true, confidence },
    { fact_id: "f1", recalled: false, confidence: 0.25 },
  ],
});

test("with the dataset as the key, keyword mode is scored again in full", async () => {
  const honest = await run([byKeywords(0)], { key: key() });
  expect(honest.report).toMatchObject({ judge: "keywords", findings: [] });
  expect(honest.report.tracks[0]?.metrics).toMatchObject({
    score: { value: 0.5, trust: "rescored" },
    "fact-recall": { value: 0.5, trust: "rescored" },
  });
  const inflated = await run([byKeywords(1)], { key: key() });
  expect([inflated.metric("codeqa", "score")?.value, inflated.codes]).toEqual([0.5, ["reward-mismatch"]]);
});

test("a judge's verdicts are not held to the keyword rule, unless that rule is declared", async () => {
  expect((await run([byKeywords(1, 0.9)], { key: key() })).metric("codeqa", "score")).toMatchObject({
    value: 1,
    trust: "checked",
  });
  const options = { key: key(), declared: { judge: "keywords" } };
  expect((await run([byKeywords(1, 0.9)], options)).metric("codeqa", "score")).toMatchObject({
    value: 0.5,
    trust: "rescored",
  });
});

test("a question of the key that was left out is wrong", async () => {
  expect((await run([judged("a", [1], 1)], { key: key() })).metric("codeqa", "score")?.value).toBe(0.5);
});
