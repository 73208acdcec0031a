import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

/** Scores 200 tasks, of which the even ones pass at first. `again` gives a task's further trials. */
function scoreWith(again: (task: number) => object[], first = (task: number): object => ({ reward: 1 - (task % 2) })) {
  const results = Array.from({ length: 200 }, (_, task) =>
    [first(task), ...again(task)].map((outcome, trial) => ({ task, trial, ...outcome })),
  );
  const manifest = { format: "memboard/1", system: "Made up", synthetic: true };
  return score(folderWith({ "manifest.json": manifest, "results.jsonl": results.flat() }));
}
const PASS = { reward: 1 };

test.each([
  ["every failure", (task: number) => (task % 2 ? [PASS] : [])],
  ["some failures", (task: number) => (task % 10 === 1 ? [PASS] : [])],
  ["the failures and one pass", (task: number) => (task % 2 || task === 0 ? [PASS] : [])],
  ["the failures of a full second round", (task: number) => (task % 3 ? [PASS] : [{ reward: 0 }, PASS])],
])("trying %s again is an error", async (_, again) => {
  expect((await scoreWith(again)).report.findings).toMatchObject([{ code: "selective-trials", severity: "error" }]);
});

test("a second round that was cut short is fair, and so is running again what errored", async () => {
  expect((await scoreWith((task) => (task < 70 ? [PASS] : []))).codes).toEqual([]);
  const first = (task: number) => (task % 5 ? { reward: task % 2 } : { error: "timed out" });
  expect((await scoreWith((task) => (task % 5 ? [] : [PASS]), first)).codes).not.toContain("selective-trials");
});

test("one cluster that holds nearly all tasks gives a wide interval", async () => {
  const big = Array.from({ length: 1000 }, (_, task) => `t${task},big,${Number(task < 900)}`);
  const small = Array.from({ length: 9 }, (_, task) => `s${task},s${task},${task % 2}`);
  const table = ["task,episode,verdict", ...big, ...small].join("\n");
  const { metric } = await score(folderWith({ "unequal.csv": table }));
  expect(metric("main", "score")?.low).toBeLessThan(0.5);
});
