import { expect, test } from "vitest";
import { withLocalRuns } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { answered, key, rows } from "@/lib/testing/locomo";
import { score } from "@/lib/testing/score";

const reportsOf = (files: Record<string, unknown>) =>
  withLocalRuns({ path: folderWith(files), key: key() }, (runs) => runs.map(({ report }) => report));
const judged = (verdict: boolean, more = {}) =>
  rows(({ said }) => ({ prediction: said, correct: verdict, ...more })).slice(0, 4);

test("a grid of methods by experiments is a run for each pair", async () => {
  const reports = await reportsOf({
    "r.json": [
      ...judged(true, { method: "graph", experiment: "small" }),
      ...judged(false, { method: "graph", experiment: "large" }),
      ...judged(false, { method: "notes", experiment: "small" }),
      ...judged(true, { method: "notes", experiment: "large" }),
    ],
  });
  expect(reports.map(({ system, tracks }) => [system, tracks[0]?.metrics.judge?.value])).toEqual([
    ["graph small", 1],
    ["graph large", 0],
    ["notes small", 0],
    ["notes large", 1],
  ]);
});

test("a method at two cutoffs is two runs, named by the setting", async () => {
  const grid = ["graph", "notes"].flatMap((method) => [5, 10].flatMap((k) => judged(k === 10, { method, k })));
  const reports = await reportsOf({ "r.json": grid });
  expect(reports.map(({ system, tracks }) => [system, tracks[0]?.metrics.judge?.value])).toEqual([
    ["graph k=5", 0],
    ["graph k=10", 1],
    ["notes k=5", 0],
    ["notes k=10", 1],
  ]);
});

test("a table's row of totals is no system, and neither is a name with its accent written apart", async () => {
  const lines = ["a", "b"].flatMap((task) => [
    `${task},${"café".normalize(task === "a" ? "NFC" : "NFD")},5,1`,
    `${task},café,10,0`,
    `${task},notes,5,0`,
    `${task},notes,10,1`,
  ]);
  const path = folderWith({ "r.csv": ["task,method,model,correct", ...lines, "Total,,60,4"].join("\n") });
  const systems = await withLocalRuns({ path }, (runs) => runs.map(({ report }) => report.system));
  expect(systems).toEqual(["café model=5", "café model=10", "notes model=5", "notes model=10"]);
});

test("systems in a list go by the name beside their rows, and not by their position", async () => {
  const configs = ["light", "heavy"].map((config_id, at) => ({ config_id, rows: judged(at === 1) }));
  expect((await reportsOf({ "r.json": { configs } })).map(({ system }) => system)).toEqual(["light", "heavy"]);
});

test("a row with an answer and a verdict for each of two systems is two runs", async () => {
  const reports = await reportsOf({
    "r.json": rows(({ said, right }) => ({
      graph_answer: said,
      graph_correct: right,
      plain_answer: "No idea",
      plain_correct: false,
    })),
  });
  expect(reports.map(({ system, tracks }) => [system, tracks[0]?.metrics.judge?.value])).toEqual([
    ["graph", 0.8],
    ["plain", 0],
  ]);
});

test.each([
  ["a list of trials", { trials: [{ rows: judged(true) }, { rows: judged(false) }] }],
  ["a number around the rows", { runs: [true, false].map((right, at) => ({ trialIndex: at, rows: judged(right) })) }],
  ["a number in each row", [...judged(true, { repeat: 0 }), ...judged(false, { repeat: 1 })]],
])("repeats that are told apart by %s are one run's trials", async (_, file) => {
  const reports = await reportsOf({ "r.json": file });
  expect(reports.map(({ tracks }) => tracks[0]?.metrics.judge)).toMatchObject([{ n: 4, value: 0.5 }]);
});

test("of two files that could continue a run, the one that is named like it does", async () => {
  const reports = await reportsOf({
    "conv-01_k128.json": judged(true).slice(0, 3),
    "conv-02_k32.json": judged(false).slice(3),
    "conv-02_k128.json": judged(true).slice(3),
  });
  expect(reports.map(({ tracks }) => tracks[0]?.metrics.judge)).toMatchObject([
    { n: 4, value: 1 },
    { n: 1, value: 0 },
  ]);
});

test("answers under a harness's own ids are placed by the list of questions beside them", async () => {
  const listed = [{ question: "Where does Otto live?", category: 5 }, ...rows(() => ({}))];
  const { metric, report, codes } = await score(
    folderWith({
      "questions.json": listed.map((row, at) => ({ qid: `item${at}`, ...row })),
      "reads.json": answered.map(({ said, right }, at) => ({ qid: `item${at + 1}`, answer: said, correct: right })),
    }),
    { key: key(), benchmark: "locomo" },
  );
  expect(metric("qa", "judge")).toMatchObject({ n: 5, value: 0.8 });
  expect(report.reading?.files).toEqual(["reads.json", "questions.json"]);
  expect(codes).not.toContain("duplicate-task");
});

test("a setting deep in a row is no gold for being called target", async () => {
  const file = rows(({ said }) => ({ prediction: said, audit: { user: { target: 800 }, agent: { target: 400 } } }));
  for (const options of [{ key: key() }, {}]) {
    const { report } = await score(folderWith({ "r.json": file }), options);
    expect(report.reading?.roles.map(({ role }) => role)).not.toContain("gold");
  }
});

test("errors alone make no figure for a run that only retrieved", async () => {
  const file = rows(({ right }) => (right ? { retrieved_ids: ["D2:1"] } : { error: "The search timed out." }));
  const { metric } = await score(folderWith({ "r.json": file }), { key: key(), benchmark: "locomo" });
  expect(metric("qa", "match")).toBeUndefined();
  expect(metric("qa", "recall")?.n).toBe(5);
});

test("a run whose every task errored scores 0", async () => {
  const file = rows(() => ({ prediction: null, retrieved_ids: [], error: "The search timed out." }));
  const { metric } = await score(folderWith({ "r.json": file }), { key: key(), benchmark: "locomo" });
  expect(metric("qa", "match")).toMatchObject({ n: 5, value: 0 });
});

test("a folder of Git LFS pointers is refused as such", async () => {
  const folder = folderWith({
    "answers.jsonl": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n",
    "settings.json": { seed: 1 },
  });
  await expect(score(folder)).rejects.toThrow(/Git LFS pointer/);
});

const blank = { prediction: "", correct: null };
test.each([
  [
    "a field of its own",
    {
      "r.json": rows(({ said, right }) => ({
        graph_answer: said,
        graph_correct: right,
        plain_answer: "",
        plain_correct: false,
      })),
    },
  ],
  [
    "a group of fields",
    { "r.json": rows(({ said }) => ({ arms: { graph: { prediction: said }, plain: { prediction: "" } } })) },
  ],
  [
    "rows of its own",
    { "r.json": [...judged(false, { ...blank, method: "plain" }), ...judged(true, { method: "graph" })] },
  ],
  ["a file of its own", { "plain.json": judged(false, blank), "graph.json": judged(true) }],
])("a skipped system with %s has no figures, and is named", async (_, files) => {
  const [report, ...others] = await reportsOf(files);
  expect([others, report?.tracks[0]?.metrics.match?.value]).toEqual([[], expect.toSatisfy((value) => value >= 0.5)]);
  expect(report?.findings).toContainEqual(
    expect.objectContaining({ code: "skipped-system", message: expect.stringContaining('"plain"') }),
  );
});

test("empty answers are wrong in a run that is alone, in one part of a run, and beside an error", async () => {
  const matches = async (files: Record<string, unknown>) =>
    (await reportsOf(files)).map(({ tracks }) => tracks[0]?.metrics.match);
  const [empty, failed] = [judged(false, blank), judged(false, { ...blank, error: "Timed out" })];
  expect(await matches({ "a.json": empty })).toMatchObject([{ n: 4, value: 0 }]);
  expect(await matches({ "1.json": empty.slice(0, 3), "2.json": judged(true).slice(3) })).toMatchObject([
    { n: 4, value: 0.25 },
  ]);
  expect(await matches({ "a.json": failed, "b.json": judged(true) })).toMatchObject([{ n: 4, value: 0 }, { n: 4 }]);
});

test("each of many runs in two parts gets its own second part", async () => {
  const settings = Array.from({ length: 12 }, (_, at) => at + 10);
  const part = (k: number) => judged(k % 2 === 0, { prediction: `Guess ${k}` });
  const files = settings.flatMap((k) => [
    [`conv-01_k${k}.json`, part(k).slice(0, 3)],
    [`conv-02_k${k}.json`, part(k).slice(3)],
  ]);
  const reports = await reportsOf(Object.fromEntries(files));
  expect(reports.map(({ reading }) => reading?.files)).toEqual(
    settings.map((k) => [`conv-01_k${k}.json`, `conv-02_k${k}.json`]),
  );
});
