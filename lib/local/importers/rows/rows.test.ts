import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { Benchmark, builtInBenchmarks } from "@/lib/core/benchmarks";
import type { Declared } from "@/lib/core/bundle";
import { readKey, scoreUpload } from "@/lib/local/pipeline";
import { folderWith, jsonLines } from "@/lib/testing/files";
import { withLimit } from "@/lib/testing/limits";
import { F1, key, rows } from "@/lib/testing/locomo";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";

const scored = (files: Record<string, unknown>, declared: Declared = {}) =>
  score(folderWith(files), { key: key(), declared });
const judged = rows(({ gold, said, right }) => ({ gold, prediction: said, llm_score: Number(right) }));
const withCutoff = rows(({ gold, said, right }) => ({
  ground_truth_answer: gold,
  retrieval: {
    search_results: [
      { id: "m1", memory: "x".repeat(70_000) },
      { id: "m2", memory: "Second" },
    ],
  },
  cutoff_results: { top_1: { judgment: right ? "CORRECT" : "WRONG", score: Number(right), generated_answer: said } },
}));

test.each(
  Object.entries({
    "a query, and a list of golds": {
      "r.json": {
        results: judged.map(({ question, gold, prediction, llm_score }) => ({
          query: question,
          gold_answers: [gold],
          answer: prediction,
          correct: llm_score,
        })),
      },
    },
    "a bare score": {
      "r.json": rows(({ gold, said, right }) => ({
        ground_truth: gold,
        predicted: said,
        score: Number(right),
        error: null,
      })),
    },
    "names that only the key and the values explain": {
      "r.json": {
        a: {
          b: judged.map((row) => ({
            p: row.question,
            q: row.gold,
            final_answer: row.prediction,
            s: row.llm_score ? "CORRECT" : "WRONG",
          })),
        },
      },
    },
    "rows listed by name, in parts": {
      "r.json": Object.fromEntries(
        judged.map(({ question, gold, ...rest }, at) => [`q${at}`, { asked: { question, gold }, outcome: rest }]),
      ),
    },
    "answers that lie far into the file": { "r.json": { evaluations: withCutoff } },
    "a long file for each question": Object.fromEntries(withCutoff.map((row, at) => [`q${at}.json`, row])),
    "answers that are saved as objects": {
      "r.json": judged.map(({ prediction, ...row }) => ({
        ...row,
        response: { role: "assistant", content: prediction },
      })),
    },
    "searches before their answers": { "r.jsonl": [...rows(() => ({ memories: ["A note"] })), ...judged] },
    "a log's other lines among the rows": {
      "r.jsonl": judged.flatMap((row) => [{ op: "call", tool: "write", error: "No such tool" }, row]),
    },
    "a table that ends in its sums": {
      "r.csv": `${stringify(judged, { header: true })}Total,,,,4\n`,
    },
    "a line of totals": { "r.jsonl": [...judged, { total: 5, correct: 4, accuracy: 0.8 }] },
    "failures that are listed again": { "r.json": { wrong: [judged[2]], all: judged } },
    "ids in a harness's spelling": {
      "r.jsonl": judged.map(({ question, category, ...row }, at) => ({
        id: at < 3 ? `conv-01-q${at}` : `conv-02-q${at - 3}`,
        ...row,
      })),
    },
  }),
)("reads %s", async (_what, files) => {
  const { report, metric, codes } = await scored(files);
  expect([report.others, codes]).toEqual([undefined, []]);
  expect(metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1) });
  expect(metric("qa", "judge")).toMatchObject({ n: 5, value: 0.8 });
});

test.each([
  ["ERROR for a verdict", { prediction: "", llm_score: "ERROR" }],
  ["an error and nothing else", { prediction: null, llm_score: null, error: "Timed out" }],
  ["a status", { prediction: null, llm_score: null, status: "error" }],
  ["no answer, judged wrong", { prediction: null, llm_score: 0 }],
])("a task with %s stays in every denominator", async (_what, fields) => {
  const { metric } = await scored({ "r.json": judged.with(4, { ...judged[4], ...fields }) });
  expect(metric("qa", "judge")).toMatchObject({ n: 5, value: 0.6 });
  expect(metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1 - 0.2) });
});

test("the header names the run, its totals are checked, and a cutoff limits what was retrieved", async () => {
  const file = (overall: object, more = {}) => ({
    "r.json": {
      metadata: { project_name: "Mine", answerer_model: "m", judge_model: "j", ...more },
      metrics_by_cutoff: { top_1: { overall } },
      evaluations: withCutoff,
    },
  });
  const { report, tasks } = await scored(file({ total: 5, correct: 4, accuracy: 80 }));
  expect(report).toMatchObject({ system: "Mine", reasoner: "m", judge: "j", claims: [{ outcome: "agrees" }] });
  expect(tasks[0].result.retrieved).toMatchObject([{ id: "m1" }]);
  expect((await scored(file({ total: 5, correct: 5, accuracy: 100 }))).codes).toEqual(["claim-mismatch"]);
  expect((await scored(file({ total: "5", accuracy: "90.0%" }))).codes).toEqual(["claim-mismatch"]);
  expect((await scored(file({ total: 5, answerAccuracyRate: "90.0" }))).codes).toEqual(["claim-mismatch"]);
  const searched = await scored(file({ total: 5, accuracy: 80 }, { mode: "retrieval" }));
  expect([searched.report.tracks[0]?.metrics, searched.codes]).toEqual([{}, ["not-rankable", "retrieval-only"]]);
});

test.each([
  ["another field's mean", { accuracy: 0.4 }, /mean of the field "em"/],
  ["a mean of categories", { accuracy: 0.75 }, /mean of categories/],
  ["other tasks", { accuracy: 0.5, total: 8 }, /covers 8 tasks/],
  ["a vague name", { avg_score: 0.31 }, /does not say what/],
])("an honest total by %s is shown, and costs no rank", async (_what, totals, note) => {
  const { report, codes } = await scored({
    "r.json": { ...totals, results: judged.map((row, at) => ({ ...row, em: at > 2 })) },
  });
  expect([codes, report.claims]).toMatchObject([[], [{ outcome: "unchecked", note: expect.stringMatching(note) }]]);
});

test("a renamed speaker is placed with a warning, and another question is not", async () => {
  const renamed = judged.map((row) => ({ ...row, question: row.question.replace("Otto", "Olaf") }));
  const { metric, report } = await scored({ "r.json": renamed });
  expect(metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1) });
  expect(report.findings).toMatchObject([{ code: "reworded-question", message: expect.stringMatching(/^In 2 rows/) }]);
  const other = judged.with(2, { ...judged[2], question: "Which city has the best chocolate?" });
  expect((await scored({ "r.json": other })).codes).toContain("unknown-task");
});

test("two verdicts that disagree are both named, and the owner can choose", async () => {
  const files = { "r.json": judged.map((row) => ({ ...row, correct: true })) };
  const { report, metric } = await scored(files);
  expect(metric("qa", "judge")?.value).toBe(0.8);
  expect(report.findings).toMatchObject([
    { code: "verdicts-disagree", message: expect.stringMatching(/"llm_score".*"correct".* 1 row/) },
  ]);
  expect((await scored(files, { verdictColumn: "correct" })).metric("qa", "judge")?.value).toBe(1);
  expect((await scored(files, { verdictColumn: "none" })).metric("qa", "judge")).toBeUndefined();
});

test.each([
  ["a flag with no telling name", "flag", (right: boolean) => right],
  ["marks out of 100", "judge_score", (right: boolean) => (right ? 100 : 0)],
])("%s is asked about, and used once declared", async (_what, name, mark) => {
  const files = { "r.json": rows(({ said, right }) => ({ prediction: said, [name]: mark(right) })) };
  const { codes, metric, report } = await scored(files);
  expect([codes, metric("qa", "judge"), report.reading?.unusedFields]).toEqual([["unclear-field"], undefined, [name]]);
  expect((await scored(files, { verdictColumn: name })).metric("qa", "judge")?.value).toBe(0.8);
});

test("two fields that could each be the answer stop the reading", async () => {
  const files = { "r.json": rows(({ said }) => ({ draft_answer: "Ghent", last: { final_answer: said } })) };
  await expect(scored(files)).rejects.toThrow('could be in "draft_answer" or "last.final_answer"');
  expect((await scored(files, { answerColumn: "last.final_answer" })).metric("qa", "f1")?.value).toBeCloseTo(F1);
});

test("systems under their own names are runs, and a total of them all is no claim of either", async () => {
  const worse = judged.map((row) => ({ ...row, prediction: "Oslo", llm_score: 0 }));
  const { report } = await scored({ "r.json": { accuracy: 0.4, alpha: judged, beta: worse } });
  expect(report).toMatchObject({ system: "alpha", claims: [], others: [{ system: "beta", claims: [] }] });
  expect(report.others?.[0]?.tracks[0]?.metrics.judge).toMatchObject({ n: 5, value: 0 });
});

test("an object of answers by system is a run for each, with its own verdicts", async () => {
  const file = rows(({ said, right }) => ({
    responses: { full_context: said, no_memory: "I have no way to know." },
    judgments: { full_context: right, no_memory: false },
  }));
  const { report, metric, tasks } = await scored({ "r.json": file });
  expect([report, ...report.others].map(({ system, tracks }) => [system, tracks[0].metrics.judge.value])).toEqual([
    ["full_context", 0.8],
    ["no_memory", 0],
  ]);
  expect([metric("qa", "f1").value, tasks[0].result.retrieved]).toEqual([expect.closeTo(F1), undefined]);
});

test("several ways to search are a run each, unless one answer drew on them all", async () => {
  const searches = { modes: { fast: { retrieved_ids: ["D9:1"] }, slow: { retrieved_ids: ["D1:1"] } } };
  const { report } = await scored({ "r.json": rows(() => searches) });
  expect([report, ...report.others].map(({ system }) => system)).toEqual(["r fast", "r slow"]);
  expect((await scored({ "r.json": judged.map((row) => ({ ...row, ...searches })) })).report.others).toBeUndefined();
});

test("the report says what was read as what, and names what was not used or could not be read", async () => {
  const { report, codes } = await scored({
    "r.json": judged.map((row) => ({ ...row, raw_response: "Let me think." })),
    "old.jsonl": Buffer.from(`${jsonLines(judged)}{"question": "\xa8C"}\n`, "latin1"),
    "config.json": { temperature: 0 },
  });
  expect(codes).toEqual(["unread-file"]);
  expect(report.reading).toMatchObject({
    files: ["r.json"],
    roles: expect.arrayContaining([
      { role: "answer", field: "prediction", by: "name" },
      { role: "ability", field: "category", by: "mapping" },
    ]),
    unusedFields: ["raw_response"],
    unusedFiles: ["config.json", "old.jsonl"],
  });
});

test("with no key, the dataset beside the results is no second run", async () => {
  const dataset = [{ sample_id: "conv-01", qa: rows(({ gold }) => ({ answer: gold })) }];
  const { report } = await score(folderWith({ "locomo10.json": dataset, "r.json": judged }));
  expect([report.others, report.reading?.unusedFiles]).toEqual([undefined, ["locomo10.json"]]);
});

test("under a hidden key, the reading does not tell which field holds the gold", async () => {
  const { key: hidden } = await readKey({ location: key() });
  const readingOf = async (guess: (gold: unknown) => unknown) => {
    const location = folderWith({ "r.json": rows(({ gold, said }) => ({ prediction: said, guess: guess(gold) })) });
    const keyFor = async () => ({ key: hidden, hidesGold: true });
    const [run] = await scoreUpload({
      source: { location },
      declared: {},
      benchmarks: builtInBenchmarks,
      keyFor,
      packFor: () => null,
    });
    return run?.report.reading;
  };
  expect(await readingOf((gold) => gold)).toEqual(await readingOf(() => "Oslo"));
});

test("a definition's mapping reads a maintainer's own files", async () => {
  const quiz = Benchmark.parse({
    id: "quiz",
    name: "Quiz",
    tracks: [{ id: "main", name: "Main", grader: "judge", metrics: ["score"] }],
    metrics: [{ id: "score", name: "Score" }],
    mapping: {
      signs: [{ outcome: "^(kept|lost)$" }],
      fields: { answer: ["said"], verdict: ["outcome"], task: ["nr"] },
      set: { task: "{user}#{nr}", episode: "{user}" },
      values: { verdict: { kept: 1, lost: 0 } },
    },
  });
  const users = ["ann", "bo"].map((user) => ({
    user,
    asked: [{ nr: 1, question: "Where?", said: "Lima", outcome: user === "bo" ? "lost" : "kept" }],
  }));
  const { report, tasks } = await score(folderWith({ "r.jsonl": users }), { benchmarks: [quiz] });
  expect(report).toMatchObject({ benchmark: "quiz", format: "quiz" });
  expect(tasks.map(({ id, episode, score }) => [id, episode, score])).toEqual([
    ["ann#1", "ann", 1],
    ["bo#1", "bo", 0],
  ]);
});

test("a mapping's formulas derive fields, its lists tell kinds of row apart, and its sessions give memory", async () => {
  const quiz = Benchmark.parse({
    id: "quiz",
    name: "Quiz",
    tracks: ["easy", "hard"].map((id) => ({ id, name: id, grader: "judge", metrics: ["score"] })),
    metrics: [{ id: "score", name: "Score" }],
    mapping: {
      signs: [{ code: "^Q" }],
      derive: { number: { from: "{code}", match: "Q(\\d+)", plus: 1 }, page: { from: "{number}", per: "10" } },
      lists: ["hard", "easy"].map((track) => ({
        name: "asked",
        where: track === "hard" ? { level: "^[45]$" } : undefined,
        set: { track, task: "{user}-{number}", episode: "{user}", step: "{days#}", cluster: "page-{page}" },
      })),
      sessions: [{ list: "days", episode: "{user}", step: "{days#}", memories: "notes.text" }],
    },
  });
  const asked = (code: string, level: number) => [{ code, level, question: "Where?", correct: true }];
  const days = [
    { notes: [{ text: "Ann lives in Lima." }], asked: asked("Q8", 1) },
    { notes: [{ text: "Ann keeps bees." }], asked: asked("Q9", 5) },
  ];
  const { tasks, episodes } = await score(folderWith({ "r.jsonl": [{ user: "ann", days }] }), { benchmarks: [quiz] });
  expect(tasks.map(({ result }) => result)).toMatchObject([
    { task: "ann-9", track: "easy", step: 0, cluster: "page-0" },
    { task: "ann-10", track: "hard", step: 1, cluster: "page-1" },
  ]);
  expect(memoryAfterEach(episodes[0])).toEqual([["Ann lives in Lima."], ["Ann lives in Lima.", "Ann keeps bees."]]);
});

test("a document that is too large to hold is streamed", async () => {
  const file = {
    "r.json": { metadata: { note: "x".repeat(5000) }, results: { first: judged.slice(0, 2), second: judged.slice(2) } },
  };
  withLimit("documentBytes", 4000);
  expect((await scored(file)).metric("qa", "f1")).toMatchObject({ n: 5, value: expect.closeTo(F1) });
});
