import { expect, test } from "vitest";
import { withLocalRuns } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { key, rows } from "@/lib/testing/locomo";

const reportsOf = (files: Record<string, unknown>) =>
  withLocalRuns({ path: folderWith(files), key: key() }, (runs) => runs.map(({ report }) => report));
const judged = (verdict: boolean, more = {}) =>
  rows(({ said }) => ({ prediction: said, correct: verdict, ...more })).slice(0, 4);
const [small, large] = [{ answer_model: "small" }, { answer_model: "large" }];
const methods = (...names: string[]) => names.flatMap((method, at) => judged(at === 0, { method }));
const twoFiles = { "a.json": judged(true), "b.json": methods("graph", "notes") };

test.each<[string, Record<string, unknown>, (string | null)[]]>([
  ["is the only run's", { "a.json": judged(true), "summary.json": small }, ["small"]],
  ["is that of a run with a plain name", { "results.json": judged(true), "a_summary.json": small }, ["small"]],
  [
    "is that of a run in parts",
    { "1.json": judged(true).slice(0, 3), "2.json": judged(true).slice(3), "a_summary.json": small },
    ["small"],
  ],
  ["is named after one of two files", { ...twoFiles, "b_metrics.json": small }, [null, "small", "small"]],
  ["is named after a run that is absent", { "a.json": judged(true), "b_summary.json": small }, [null]],
  [
    "is named unlike the run whose figure it states",
    { "a.json": judged(true), "b.json": judged(false), "night_report.json": { ...small, accuracy: 0 } },
    [null, "small"],
  ],
  [
    "is named unlike a run, and states another figure",
    { "a.json": judged(true), "b_stats.json": { ...small, accuracy: 0.5 } },
    [null],
  ],
  [
    "states the figure of two runs",
    {
      "b.json": judged(true),
      "a.json": judged(true, { prediction: "Oslo" }),
      "summary.json": { ...small, accuracy: 1 },
    },
    [null, null],
  ],
  [
    "is named unlike an unjudged run, and counts its rows",
    { "a.json": rows(({ said }) => ({ prediction: said })), "night_report.json": { ...small, n: 5, f1: 0.6 } },
    ["small"],
  ],
  ["could be either file's", { ...twoFiles, "summary.json": small }, [null, null, null]],
  ["lists one run", { ...twoFiles, "summary.json": { ...small, notes: { n: 4 } } }, [null, null, "small"]],
  ["disagrees with another", { "rows.json": judged(true), "a_stats.json": small, "b_stats.json": large }, [null]],
  [
    "names another system",
    { "a.json": { system: "graph", rows: judged(true) }, "summary.json": { system: "notes", ...small } },
    [null],
  ],
])("the reasoner of a summary that %s", async (_, files, reasoners) => {
  expect((await reportsOf(files)).map(({ reasoner }) => reasoner)).toEqual(reasoners);
});

test("a group's total of another field is only shown, and a false one is still caught", async () => {
  const group = (verdict: boolean, correct: number) => ({ n: 4, correct, rows: judged(true, { verdict }) });
  const reports = await reportsOf({
    "r.json": {
      gold: group(true, 4),
      wrong: group(false, 4),
      inflated: { n: 4, correct: 3, rows: judged(false, { verdict: false }) },
    },
  });
  expect(reports.map(({ claims }) => claims.map(({ outcome, note }) => [outcome, note]))).toEqual([
    [["agrees", null]],
    [["unchecked", 'It is the mean of the field "correct".']],
    [["differs", null]],
  ]);
});

test("a false total that is pooled from a run's files blames none of them", async () => {
  const [report] = await reportsOf({
    "conv1.json": { total: 3, accuracy: 1, rows: judged(true).slice(0, 3) },
    "conv2.json": { total: 1, accuracy: 1, rows: judged(false).slice(3) },
  });
  expect(report?.claims).toMatchObject([{ claimed: 1, recomputed: 0.75, outcome: "differs" }]);
  const mismatches = report?.findings.filter(({ code }) => code === "claim-mismatch");
  expect(mismatches?.map(({ file }) => file ?? null)).toEqual([null]);
});

test.each([
  ["nothing else", {}, ["graph (a)", "graph (b)"]],
  ["a reasoner", small, ["graph", "graph"]],
  ["a parameter", { top_k: 5 }, ["graph", "graph"]],
  ["a split", { split: "oracle" }, ["graph", "graph"]],
])("the names of one system's two runs that %s tells apart", async (_, setting, names) => {
  const reports = await reportsOf({
    "a.json": { system: "graph", rows: judged(true) },
    "b.json": { system: "graph", ...setting, rows: judged(false) },
  });
  expect(reports.map(({ system }) => system)).toEqual(names);
});
