import { expect, test } from "vitest";
import { boardWith, contender } from "@/lib/testing/contenders";
import { type Contender, rowsOf } from ".";

const gainsOf = (run: Contender, ...others: Contender[]) =>
  rowsOf(boardWith(run, ...others))
    .find((row) => row.contender === run)
    ?.gains.map(({ baseline, value }) => [baseline.run, value]);
const none = { baseline: "no-memory" } as const;

test.each([{ keyVersion: 2 }, { mode: "replay" }, { taskSet: "other" }])("%o makes a cohort of its own", (change) => {
  const { cohorts } = boardWith(contender("a", 90), contender("b", 10), contender("c", 50, change));
  expect(cohorts.map(({ rows }) => rows.map(({ ranking }) => ranking?.rank.worst))).toEqual([[1, 2], [1]]);
});

test("the server's judge is the default only once it covers every public run", () => {
  const judged = contender("a", 90, { metrics: ["score", "server-judge"] });
  expect(boardWith(judged, contender("b", 10)).metric.id).toBe("score");
  expect(boardWith(judged, contender("b", 10, { isPublic: false })).metric.id).toBe("server-judge");
});

test("a chosen baseline comes before a reference, and that before the owner's own, for each kind", () => {
  const baselines = [
    contender("own", 10, none),
    contender("reference", 20, { ...none, ownerId: "admin", isReference: true }),
    contender("stranger", 30, { ...none, ownerId: "stranger" }),
    contender("full", 60, { baseline: "full-history" }),
  ];
  expect(gainsOf(contender("a", 50), ...baselines)).toEqual([
    ["reference", 0.3],
    ["full", -0.1],
  ]);
  expect(gainsOf(contender("a", 50, { baselineRunId: "stranger" }), ...baselines)?.[0]).toEqual(["stranger", 0.2]);
});

test.each([
  { reasoner: "model-b" },
  { isPublic: false },
  { synthetic: true },
  { taskSet: "other" },
  { isControl: true },
])("a baseline with %o gives no gain, even if chosen", (change) =>
  expect(gainsOf(contender("a", 50, { baselineRunId: "b" }), contender("b", 10, { ...none, ...change }))).toEqual([]),
);

test("a cohort says that it has no key only if none graded it", () => {
  const [stored, local, keyless] = [1, null, null].map((keyVersion) => contender("a", 50, { keyVersion }));
  keyless.report.metrics.score.trust = "checked";
  const labels = [stored, local, keyless].map((run) => boardWith(run).cohorts[0].label);
  expect(labels).toEqual(["Key version 1", "Local key", "No key"]);
});
