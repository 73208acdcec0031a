import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { selectiveRerun } from "./selective-rerun";

const range = (n) => Array.from({ length: n }, (_, index) => index);

/** A LoCoMo-shaped key of invented tasks, in one episode of six sessions. */
function scoreRun({ results, manifest = {}, task = () => ({}), tasks = 40 }) {
  const folder = folderWith({
    "key/key.jsonl": range(tasks).map((i) => ({
      task: `t${i}`,
      track: "qa",
      ability: "single-hop",
      episode: "e",
      gold: `the red kite number ${i}`,
      evidence: ["D2:1"],
      ...task(i),
    })),
    "key/sessions.jsonl": range(6).map((i) => ({
      episode: "e",
      step: i + 1,
      messages: [{ role: "user", content: "x".repeat(100) }],
    })),
    "run/manifest.json": { format: "memboard/1", benchmark: "locomo", system: "Invented", ...manifest },
    "run/results.jsonl": range(tasks).map((i) => ({ task: `t${i}`, ...results(i) })),
  });
  return score(join(folder, "run"), { key: join(folder, "key") });
}

test("answers that copy the gold are flagged, and right answers in their own words are not", async () => {
  const copied = await scoreRun({ results: (i) => ({ answer: i < 37 ? `the red kite number ${i}` : "no idea" }) });
  expect(copied.report.findings).toMatchObject([{ code: "copies-gold", message: expect.stringContaining("92.5%") }]);
  const honest = await scoreRun({ results: (i) => ({ answer: `Red kite number ${i}.` }) });
  expect(honest.metric("qa", "f1").value).toBe(1);
  expect(honest.codes).toEqual([]);
});

test("retrieving the whole history is flagged, by size or by session ids, unless the run says that it is that baseline", async () => {
  const bySize = () => ({ answer: "a kite", retrieved: "x".repeat(560) });
  const byIds = () => ({ answer: "a kite", retrieved: range(6).map((i) => ({ id: `session_${i + 1}` })) });
  expect((await scoreRun({ results: bySize })).codes).toEqual(["whole-history"]);
  expect((await scoreRun({ results: byIds })).codes).toEqual(["whole-history"]);
  expect((await scoreRun({ results: bySize, manifest: { baseline: "full-history" } })).codes).toEqual([]);
  expect((await scoreRun({ results: () => ({ answer: "a kite", retrieved: "x".repeat(300) }) })).codes).toEqual([]);
});

test("recall claimed as accuracy is an error, and the run has no headline figure", async () => {
  const run = await scoreRun({
    results: () => ({ retrieved: [{ id: "session_2" }] }),
    manifest: { claims: [{ track: "qa", metric: "judge", value: 1 }] },
  });
  expect(run.codes.toSorted()).toEqual(["not-rankable", "recall-as-accuracy"]);
  expect(run.metric("qa", "recall").value).toBe(1);
  expect(run.metric("qa", "f1")).toBeUndefined();
});

test("an erratum takes tasks out of the count, and a pass rate above what is left is flagged", async () => {
  const task = (i) => (i < 4 ? { excluded: "wrong gold" } : {});
  const above = await scoreRun({ task, results: (i) => ({ answer: "a kite", verdict: i !== 39 }) });
  expect(above.report.tracks[0]).toMatchObject({ answered: 36, expected: 36 });
  expect(above.metric("qa", "judge").value).toBeCloseTo(35 / 36, 12);
  expect(above.report.findings).toMatchObject([
    { code: "above-ceiling", message: expect.stringMatching(/97\.5%.*90\.0%/) },
  ]);
  expect((await scoreRun({ task, results: (i) => ({ answer: "a kite", verdict: i >= 4 }) })).codes).toEqual([]);
});

test("a resubmission is flagged only if its sole changes are from wrong to right", () => {
  const kept = range(30).map((i) => [
    { answer: `a${i}`, passed: true },
    { answer: `a${i}`, passed: true },
  ]);
  const fixed = range(4).map(() => [
    { answer: "no", passed: false },
    { answer: "yes", passed: true },
  ]);
  const reworded = [
    { answer: "Lisbon", passed: true },
    { answer: "In Lisbon", passed: true },
  ];
  expect(selectiveRerun([...kept, ...fixed], "then")?.message).toMatch(/4 wrong answers.*30 right/);
  expect(selectiveRerun([...kept, ...fixed, reworded], "then")).toBeNull();
  expect(selectiveRerun(kept, "then")).toBeNull();
});
