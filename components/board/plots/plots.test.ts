import { expect, test } from "vitest";
import { boardWith, entry } from "@/lib/testing/entries";
import { plotsOf } from ".";

test("a cost that is unknown, or given as zero, stays off the Pareto front", () => {
  const board = boardWith(
    entry("cheap", 40, { costUsd: 0.1 }),
    entry("wasteful", 30, { costUsd: 0.2 }),
    entry("dear", 60, { costUsd: 0.3 }),
    entry("untracked", 90, { costUsd: 0 }),
    entry("unknown", 95),
  );
  const [plot] = plotsOf({ ...board, snapshot: null, falseAbstentions: null }, board.cohorts[0]);
  expect(plot.series.map(({ points }) => points.map(({ label }) => label))).toEqual([
    ["cheap", "dear"],
    ["dear", "cheap", "wasteful"],
  ]);
  expect(plot.caption).toContain("2 of 5 runs");
});
