import { expect, test } from "vitest";
import { boardWith, contender } from "@/lib/testing/contenders";
import { plotsOf } from ".";

test("a cost that is unknown, or given as zero, stays off the Pareto front", () => {
  const board = boardWith(
    contender("cheap", 40, { costUsd: 0.1 }),
    contender("wasteful", 30, { costUsd: 0.2 }),
    contender("dear", 60, { costUsd: 0.3 }),
    contender("untracked", 90, { costUsd: 0 }),
    contender("unknown", 95),
  );
  const [plot] = plotsOf({ ...board, snapshot: null, rescoring: 0, falseAbstentions: null }, board.cohorts[0]);
  expect(plot.series.map(({ points }) => points.map(({ label }) => label))).toEqual([
    ["cheap", "dear"],
    ["dear", "cheap", "wasteful"],
  ]);
  expect(plot.caption).toContain("2 of 5 runs");
});
