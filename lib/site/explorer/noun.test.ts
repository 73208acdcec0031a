import { expect, test } from "vitest";
import { explore } from "@/lib/site/queries/exploration";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { owner, submitFiles } from "@/lib/testing/community";
import { eachWithStore } from "@/lib/testing/store";
import { nounOf } from "./noun";

eachWithStore();

test.each([
  ["session", { gold: "Oslo", answer: "Oslo" }],
  ["step", { reward: 1 }],
])("a run has the one word %s, also for a task that errored", async (noun, graded) => {
  const id = await submitFiles({
    "manifest.json": { format: "memboard/1" },
    "results.jsonl": [
      { task: "broke", error: "Timed out" },
      { task: "whole", ...graded },
    ],
  });
  const run = await requireRun(owner, id);
  expect([nounOf(await packOf(run)), (await explore(run, { task: "broke" })).noun]).toEqual([noun, noun]);
});
