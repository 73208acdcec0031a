import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { key, rows } from "@/lib/testing/locomo";
import { score } from "@/lib/testing/score";

const scored = (files: Record<string, unknown>) => score(folderWith(files), { key: key() });
const answers = (more: (row: { right: boolean }) => object) => rows((row) => ({ prediction: row.said, ...more(row) }));

/** Sixty questions with no key, of which every second is answered with its gold. */
const many = (more: (right: boolean) => object) =>
  Array.from({ length: 60 }, (_, at) => ({
    question: `Where is box ${at}?`,
    category: 4,
    gold: `Shelf ${at}`,
    prediction: at % 2 ? `Shelf ${at}` : "In the cellar",
    ...more(at % 2 === 1),
  }));

test.each(["degraded", "incorrect", "wasUpgraded"])("%s is no verdict for having such a word in it", async (name) => {
  const { metric } = await scored({ "r.json": answers(({ right }) => ({ [name]: !right })) });
  expect(metric("qa", "judge")).toBeUndefined();
});

test.each([
  ["accepts everything", "judge_ok", () => true],
  ["rejects everything", "judge_skipped", () => false],
  ["rejects the gold", "needs_correction", (right: boolean) => !right],
  ["has a bare name and accepts everything", "result", () => 1],
])("a flag that %s is asked about, and not taken for the verdict", async (_what, name, mark) => {
  const { metric, report } = await score(folderWith({ "r.json": many((right) => ({ [name]: mark(right) })) }));
  expect(metric("qa", "judge")).toBeUndefined();
  expect(report.findings).toContainEqual(
    expect.objectContaining({ code: "unclear-field", message: expect.stringContaining(name) }),
  );
});

test.each(["llmCorrect", "answer_grade", "iscorrect_llm"])(
  "%s is the verdict where the gold bears it out",
  async (name) => {
    const { metric } = await score(folderWith({ "r.json": many((right) => ({ [name]: right })) }));
    expect(metric("qa", "judge")).toMatchObject({ n: 60, value: 0.5 });
  },
);

test("a list of votes is the verdict where the gold bears it out", async () => {
  const { metric } = await score(folderWith({ "r.json": many((right) => ({ judge_votes: [right, right, right] })) }));
  expect(metric("qa", "judge")).toMatchObject({ n: 60, value: 0.5 });
});

test("a judge may accept every answer, where they are the gold in other words", async () => {
  const file = many(() => ({ prediction: "On the top shelf", llm_correct: true }));
  expect((await score(folderWith({ "r.json": file }))).metric("qa", "judge")).toMatchObject({ n: 60, value: 1 });
});

test("a flag is not asked about where the judged copy of the file has it beside the verdict", async () => {
  const { metric, codes } = await scored({
    "r.json": answers(({ right }) => ({ flag: !right })),
    "r.judged.json": answers(({ right }) => ({ flag: !right, llm_score: Number(right) })),
  });
  expect([codes, metric("qa", "judge")?.value]).toEqual([[], 0.8]);
});

test("verdicts that disagree are placed in the file that has them", async () => {
  const { report } = await scored({
    "a.json": answers(() => ({})),
    "b.json": answers(({ right }) => ({ llm_score: Number(right), correct: true })),
  });
  expect(report.findings).toMatchObject([{ code: "verdicts-disagree", file: "b.json" }]);
});

test.each([
  ["ids of the context, before a longer ranking", { retrieved50: ["D2:1", "D2:2"], context_ids: ["D2:1"] }],
  ["selected ids", { evidence_ids: ["D2:2"], selected_ids: ["D2:1"] }],
  ["codes under a name without ids", { retrieved_scores: [0.9], retrieved_dates: ["May8"], retrieved_turns: ["D2:1"] }],
])("reads %s as what was retrieved", async (_what, fields) => {
  const { tasks } = await scored({ "r.json": answers(() => fields) });
  expect(tasks[0].result.retrieved).toMatchObject([{ id: "D2:1" }]);
});

test("a context's text is what was retrieved, and passages under another name are named as unused", async () => {
  const fact = "Ines plays the oboe. ".repeat(30);
  const { tasks } = await scored({ "r.json": answers(() => ({ context_text: fact })) });
  expect(tasks[0].result.retrieved).toBe(fact);
  const { report } = await scored({ "r.json": answers(() => ({ edges: [{ fact }], tags: ["a b"] })) });
  expect(report.reading?.unusedFields).toEqual(["edges"]);
});

test("a total that counts unjudged adversarial rows is not said to cover them", async () => {
  const results = [
    ...answers(({ right }) => ({ llm_score: Number(right) })),
    { question: "Where does Otto live?", category: 5, prediction: "Oslo" },
  ];
  const { report } = await scored({ "r.json": { question_count: 6, accuracy: 0.8, results } });
  expect(report.claims).toMatchObject([{ outcome: "agrees", scope: null }]);
});

test("LongMemEval's types tell its rows from LoCoMo's, whose harness wrote them", async () => {
  const row = (question: string, category: string) => [
    { question, category, answer: "Lima", response: "Lima", llm_score: 1 },
  ];
  const file = { 0: row("Where do I live?", "knowledge-update"), 1: row("Where did I go?", "multi-session") };
  const { report, tasks } = await score(folderWith({ "r.json": file }));
  expect(report.benchmark).toBe("longmemeval");
  expect(tasks.map(({ result }) => [result.ability, result.episode])).toEqual([
    ["knowledge-update", undefined],
    ["multi-session", undefined],
  ]);
});

test("a file that names BEAM in a layout of its own is a plain table, or is placed by the key", async () => {
  const details = [true, false].map((correct, at) => ({
    question: `What was step ${at}?`,
    ideal_answer: "Sanding",
    generated_answer: "Painting",
    correct,
  }));
  const upload = folderWith({ "r.json": { benchmark: "BEAM-1M", details } });
  const { metric, tasks } = await score(upload);
  expect([metric("main", "score"), tasks[0].result.gold]).toMatchObject([{ n: 2, value: 0.5 }, "Sanding"]);

  const lines = details.map(({ question }, at) => ({ task: `1-summarization-${at}`, track: "1m", question }));
  const keyed = await score(upload, {
    key: join(folderWith({ "key.jsonl": lines }), "key.jsonl"),
    declared: { benchmark: "beam" },
  });
  expect([keyed.metric("1m", "judge"), keyed.tasks[0].id]).toMatchObject([{ n: 2, value: 0.5 }, "1-summarization-0"]);
});

test("searches that found nothing count in a recall only beside searches that can be graded", async () => {
  const log = (found: object) => ({ "r.json": rows(({ right }) => ({ retrieved: right ? [found] : [] })) });
  const text = "Ines plays the oboe.";
  for (const found of [{ text }, { text, id: "36f3ec8d-c6af-4185-8c43-d670d0600000" }])
    expect((await scored(log(found))).metric("qa", "recall")).toBeUndefined();
  expect((await scored(log({ text, id: "D2:1" }))).metric("qa", "recall")).toMatchObject({ n: 5, value: 0.3 });
});

test.each([
  ["answers.json", "scores.json"],
  ["predictions.json", "judged.json"],
])("%s and %s, which keeps only the start of each answer, are one run with whole answers", async (whole, cut) => {
  const prediction = `${"Let me think. ".repeat(20)}Ghent`;
  const { report, tasks, metric } = await scored({
    [whole]: answers(() => ({ prediction })),
    [cut]: answers(({ right }) => ({ prediction: prediction.slice(0, 200), llm_score: Number(right) })),
  });
  expect([report.others, tasks[0].result.answer, metric("qa", "judge")?.value]).toEqual([undefined, prediction, 0.8]);
});

test("a `golden_answer` alone does not make a file LoCoMo's", async () => {
  const row = { question: "Which river is longest?", answer: "Nile", golden_answer: "Nile" };
  const benchmarkOf = async (one: object) => (await score(folderWith({ "r.json": [one] }))).report.benchmark;
  expect([await benchmarkOf(row), await benchmarkOf({ ...row, grade: true })]).toEqual([null, "locomo"]);
});
