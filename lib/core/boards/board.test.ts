import { expect, test } from "vitest";
import { boardWith, entry } from "@/lib/testing/entries";
import { type Entry, rowsOf } from ".";

const gainsOf = (run: Entry, ...others: Entry[]) =>
  rowsOf(boardWith(run, ...others))
    .find((row) => row.entry === run)
    ?.gains.map(({ baseline, value }) => [baseline.run, value]);
const none = { baseline: "no-memory" } as const;

test.each([{ keyVersion: 2 }, { mode: "replay" }, { taskSet: "other" }])("%o makes a cohort of its own", (change) => {
  const { cohorts } = boardWith(entry("a", 90), entry("b", 10), entry("c", 50, change));
  expect(cohorts.map(({ rows }) => rows.map(({ place }) => place?.rank.worst))).toEqual([[1, 2], [1]]);
});

test("the server's judge is the default only once it covers every public run", () => {
  const judged = entry("a", 90, { metrics: ["score", "server-judge"] });
  expect(boardWith(judged, entry("b", 10)).metric.id).toBe("score");
  expect(boardWith(judged, entry("b", 10, { isPublic: false })).metric.id).toBe("server-judge");
});

test("a chosen baseline comes before a reference, and that before the owner's own, for each kind", () => {
  const baselines = [
    entry("own", 10, none),
    entry("reference", 20, { ...none, ownerId: "admin", isReference: true }),
    entry("stranger", 30, { ...none, ownerId: "stranger" }),
    entry("full", 60, { baseline: "full-history" }),
  ];
  expect(gainsOf(entry("a", 50), ...baselines)).toEqual([
    ["reference", 0.3],
    ["full", -0.1],
  ]);
  expect(gainsOf(entry("a", 50, { baselineRunId: "stranger" }), ...baselines)?.[0]).toEqual(["stranger", 0.2]);
});

test.each([
  { reasoner: "model-b" },
  { isPublic: false },
  { synthetic: true },
  { taskSet: "other" },
  { isControl: true },
])("a baseline with %o gives no gain, even if chosen", (change) =>
  expect(gainsOf(entry("a", 50, { baselineRunId: "b" }), entry("b", 10, { ...none, ...change }))).toEqual([]),
);
