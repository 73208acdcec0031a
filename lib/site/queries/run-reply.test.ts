import { expect, test, vi } from "vitest";
import { boardOf } from "@/lib/core/boards/board";
import { reportOf, scoreLocally } from "@/lib/local/pipeline";
import { owner, submitFiles } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { eachWithStore } from "@/lib/testing/store";
import { requireRun } from "./run";
import { runReply } from "./run-reply";
import { standingsOf } from "./standing";

vi.mock("@/lib/core/boards/board", { spy: true });
eachWithStore();

/** MemGym's CodeQA file holds a run for each strategy. `evicted_none` is the baseline. */
const rows = (strategy: string, scores: number[], accuracy = (score: number) => score) =>
  scores.map((score, at) => ({
    instance_id: `i${at}`,
    strategy,
    qa_scores: [{ qa_id: "q", score, predicted_answer: "said", gold_answer: "gold" }],
    qa_accuracy: accuracy(score),
  }));

test.each([
  ["on the same tasks", rows("evicted_none", [0, 0, 1, 0]), 0.5],
  ["with the same scores", rows("evicted_none", [1, 1, 1, 0]), 0],
  ["on fewer tasks", rows("evicted_none", [0]), null],
  ["with an error finding", rows("evicted_none", [0, 0, 0, 0], () => 1), null],
])("with a baseline %s, the API's report is the CLI's", async (_, baseline, gain) => {
  const files = { "out.json": [...rows("evicted_basic", [1, 1, 1, 0]), ...baseline] };
  const declared = { reasoner: "model-a", mode: "10k" };
  const local = reportOf((await scoreLocally({ path: folderWith(files), declared })).map(({ report }) => report));
  const { report } = await runReply(owner, await requireRun(owner, await submitFiles(files, { declared })));
  expect(JSON.parse(JSON.stringify(report))).toEqual(JSON.parse(JSON.stringify(local)));
  expect(local.tracks[0].metrics.score.gain?.value ?? null).toBe(gain);
});

test("polling an upload of many runs builds no board", async () => {
  const strategies = ["evicted_none", "evicted_basic", "evicted_summary", "evicted_notes"];
  const files = { "out.json": strategies.flatMap((strategy) => rows(strategy, [1, 0])) };
  const run = await requireRun(owner, await submitFiles(files));
  vi.mocked(boardOf).mockClear();
  expect((await runReply(owner, run)).siblings).toHaveLength(3);
  expect(boardOf).toHaveBeenCalledTimes(0);
  await standingsOf(owner, run);
  expect(boardOf).toHaveBeenCalledTimes(1);
});
