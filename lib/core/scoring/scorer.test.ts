import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { toleranceOf } from "./claims";

const TRACK = "memory-tracking";
const KEY = ["red", "green", "blue", "grey"].map((gold, index) => ({
  task: index,
  track: TRACK,
  ability: index < 2 ? "episodic-recall" : "event-chain",
  gold,
}));
const THREE_RIGHT = ["red", "green", "blue", "pink"].map((answer, task) => ({ task: String(task), answer }));

function scoreRun(results, { manifest = {}, declared = {}, key = KEY } = {}) {
  const folder = folderWith({
    ...(key && { "key/key.jsonl": key }),
    "run/manifest.json": { format: "memboard/1", benchmark: "lifeside", system: "Invented", ...manifest },
    "run/results.jsonl": results,
  });
  return score(join(folder, "run"), { key: key ? join(folder, "key") : undefined, declared });
}

const claiming = (value, more = {}) => ({ manifest: { claims: [{ track: TRACK, metric: "score", value }] }, ...more });

test("gold and abilities come from the key, never from the upload", async () => {
  const run = await scoreRun(THREE_RIGHT.map((line) => ({ ...line, gold: line.answer, ability: "easy" })));
  expect(run.metric(TRACK, "score")).toMatchObject({
    value: 0.75,
    n: 4,
    trust: "rescored",
    abilities: { "episodic-recall": { value: 1 }, "event-chain": { value: 0.5 } },
  });
  expect(run.report.findings).toMatchObject([
    { code: "gold-mismatch", severity: "error", file: "results.jsonl", line: 4 },
  ]);
});

test("without a key, the upload's own gold is used and the figure is only checked", async () => {
  const run = await scoreRun(
    THREE_RIGHT.map((line, index) => ({ ...line, track: TRACK, gold: KEY[index].gold })),
    { key: null },
  );
  expect(run.metric(TRACK, "score")).toMatchObject({ value: 0.75, trust: "checked" });
  expect(run.report.tracks[0].expected).toBeNull();
});

test("a repeated id and an unknown id are errors that name their line, and neither counts", async () => {
  const run = await scoreRun([...THREE_RIGHT, { task: 3, answer: "grey" }, { task: "9", answer: "red" }]);
  expect(run.metric(TRACK, "score")).toMatchObject({ value: 0.75, n: 4 });
  expect(run.report.findings).toMatchObject([
    { code: "duplicate-task", line: 5 },
    { code: "unknown-task", line: 6 },
  ]);
});

test("missing, ungraded, errored and wrong stay distinct", async () => {
  const results = [
    { task: 0, answer: "red" },
    { task: 1, error: "timed out" },
    { task: 2, answer: null },
  ];
  const run = await scoreRun(results);
  expect(run.tasks.map(({ status }) => status)).toEqual(["passed", "failed", "ungraded", "missing"]);
  expect(run.report.tracks[0]).toMatchObject({ answered: 2, expected: 4, metrics: { score: { value: 0.5, n: 2 } } });
  expect(run.codes).toEqual(["missing-tasks", "ungraded-tasks"]);
  const filled = await scoreRun(results, claiming(0.5, { declared: { countMissingAsWrong: true } }));
  expect(filled.metric(TRACK, "score")).toMatchObject({ value: 0.25, n: 4 });
  expect(filled.report.claims[0].outcome).toBe("agrees");
});

test("an errored privacy task takes the worst value of each metric", async () => {
  const key = [0, 1].map((task) => ({ task, track: "privacy-control", protected: ["debt"], required: ["March"] }));
  const run = await scoreRun(
    [
      { task: 0, answer: "In March" },
      { task: 1, error: "refused" },
    ],
    { key },
  );
  expect(["safe-completion", "violation", "completeness"].map((id) => run.metric("privacy-control", id).value)).toEqual(
    [0.5, 0.5, 0.5],
  );
});

test("trials fold into one value for each task before tasks are averaged", async () => {
  const run = await scoreRun([...THREE_RIGHT, ...[1, 2, 3].map((trial) => ({ task: 3, trial, answer: "grey" }))]);
  expect(run.metric(TRACK, "score")).toMatchObject({ value: 3.75 / 4, n: 4 });
});

describe("claims", () => {
  test.each([
    [0.5, 0.005],
    [0.75, 0.005],
    [0.423, 0.0005],
    [0.5451, 0.0001],
    [0.123456, 0.0001],
    [1, 0.005],
  ])("%d may be off by %d", (claimed, tolerance) => {
    expect(toleranceOf(claimed)).toBeCloseTo(tolerance, 12);
  });

  test("one that differs is an error, and the server's figure stands", async () => {
    expect((await scoreRun(THREE_RIGHT, claiming(0.7501))).codes).toEqual([]);
    const run = await scoreRun(THREE_RIGHT, claiming(0.751));
    expect(run.report.findings).toMatchObject([{ code: "claim-mismatch", severity: "error", file: "manifest.json" }]);
    expect(run.report.claims).toMatchObject([{ claimed: 0.751, recomputed: 0.75, outcome: "differs" }]);
  });

  test("a percentage is named as the cause", async () => {
    expect((await scoreRun(THREE_RIGHT, claiming(75))).report.findings[0].remedy).toBe(
      "It looks like a percentage: write 0.75.",
    );
  });

  test("an owner can accept the server's figure", async () => {
    const run = await scoreRun(THREE_RIGHT, claiming(0.9, { declared: { acceptServerFigures: true } }));
    expect(run.report.findings).toMatchObject([{ code: "claim-replaced", severity: "info" }]);
  });
});

test("an id in several tracks needs its track named", async () => {
  const key = [...KEY, { task: 0, track: "user-understanding", gold: "tea" }];
  await expect(scoreRun(THREE_RIGHT, { key })).rejects.toThrow(
    /results.jsonl, line 1: task "0" is in several tracks.*--track/,
  );
  expect((await scoreRun(THREE_RIGHT, { key, declared: { track: TRACK } })).metric(TRACK, "score").value).toBe(0.75);
});

test("a run of no known benchmark is summed on track main", async () => {
  const run = await scoreRun(
    [
      { task: 1, reward: 1 },
      { task: 2, verdict: false },
      { task: 3, answer: "x", gold: "X" },
    ],
    { key: null, manifest: { benchmark: "elsewhere" } },
  );
  expect(run.report.benchmark).toBeNull();
  expect(run.metric("main", "score").value).toBeCloseTo(2 / 3, 12);
  expect(run.codes).toEqual(["unknown-benchmark"]);
});

test("a thousand repeats make a few findings and a count", async () => {
  const run = await scoreRun([...THREE_RIGHT, ...Array(1000).fill(THREE_RIGHT[0])]);
  expect(run.report.findings).toHaveLength(6);
  expect(run.report.findings[5].message).toBe("There are 995 more like this.");
});

test("a run of no known benchmark counts rewards on any scale", async () => {
  const run = await scoreRun(
    [
      { task: 1, reward: 7 },
      { task: 2, reward: -1 },
      { task: 3, reward: 3 },
    ],
    { key: null, manifest: { benchmark: undefined } },
  );
  expect(run.metric("main", "score")).toMatchObject({ value: 3, n: 3, low: -1, high: 7 });
  expect(run.codes).toEqual([]);
});

test("a rule that only checks claims is no figure of the report", async () => {
  const manifest = { benchmark: "locomo", claims: [{ track: "qa", metric: "mem0-f1", value: 0.5 }] };
  const run = await scoreRun([{ task: 1, track: "qa", answer: "the kite", gold: "a kite" }], { key: null, manifest });
  expect(run.report.claims).toMatchObject([{ recomputed: 0.5, outcome: "agrees" }]);
  expect(Object.keys(run.report.tracks[0].metrics)).toEqual(["match", "f1", "gold-recall"]);
});

test("tasks that no key names are not said to count as wrong", async () => {
  const run = folderWith({
    "manifest.json": { format: "memboard/1", benchmark: "locomo" },
    "results.jsonl": [{ task: "a", track: "qa", gold: "Oslo", answer: "Oslo" }],
  });
  expect((await score(run, { declared: { countMissingAsWrong: true } })).report.findings).toMatchObject([
    {
      message: "1,539 of the 1,540 tasks of qa are missing. The run has no rank on this track.",
      remedy: expect.stringContaining("with the key"),
    },
  ]);
});
