import { expect, onTestFinished, test, vi } from "vitest";
import { Pack } from "@/lib/local/pack";
import { owner, submitFiles } from "@/lib/testing/community";
import { eachWithStore } from "@/lib/testing/store";
import { signalReply } from "./episode-signal";
import { requireRun } from "./run";

eachWithStore();

test("the signal reads each trial's row a few times, and not once for every other trial", async () => {
  const trials = Array.from({ length: 100 }, (_, trial) => ({ episode: "e", trial }));
  const id = await submitFiles({
    "manifest.json": { format: "memboard/1", system: "A" },
    "results.jsonl": trials.map((one) => ({ ...one, task: "t", reward: one.trial % 2 })),
    "steps.jsonl": trials.map((one) => ({ ...one, step: 1, probe: { entropy: 0 } })),
  });
  const reads = vi.spyOn(Pack.prototype, "rowsWithId");
  onTestFinished(() => reads.mockRestore());
  const signal = await signalReply(await requireRun(owner, id), "e", { task: "t", trial: 1, alpha: 1 });
  expect(signal).toMatchObject({ trials: 100, steps: [{ reward: 1.5, advantage: 1 }] });
  expect(reads.mock.results.flatMap(({ value }) => value).length).toBeLessThanOrEqual(300);
});
