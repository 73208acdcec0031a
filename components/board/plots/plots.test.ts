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

test("a slice's values are joined by a line only if they are a scale", () => {
  const run = contender("sliced", 50);
  const part = { value: 0.5, low: 0.4, high: 0.6, n: 50 };
  run.report.metrics.score.slices = { hops: { 2: part, 3: part }, answerable: { yes: part, no: part } };
  const board = boardWith(run);
  const plots = plotsOf({ ...board, snapshot: null, rescoring: 0, falseAbstentions: null }, board.cohorts[0]);
  expect(plots.map(({ id, series }) => [id, series[0].line])).toEqual([
    ["slice.hops", true],
    ["slice.answerable", false],
  ]);
});
