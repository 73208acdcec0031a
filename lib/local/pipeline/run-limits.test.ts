import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const answered = (n, more = {}) => ({ task: `t${n}`, gold: "a", answer: "a", ...more });
const run = (manifest, results = [answered(0)]) =>
  score(folderWith({ "manifest.json": { format: "memboard/1", ...manifest }, "results.jsonl": results }));

test.each([
  [{ system: "x".repeat(501) }, undefined, /"system": this is past the limit of 500 characters in a name\. Shorten it/],
  [{ judge: { model: "x".repeat(501) } }, undefined, /"judge": .* 500 characters/],
  [{ notes: "x".repeat(100_001) }, undefined, /"notes": .* 100,000 characters/],
  [{}, [answered(0, { task: "x".repeat(2001) })], /line 1, "task": .* 2,000 characters/],
  [{}, [answered(0, { ability: "x".repeat(501) })], /line 1, "ability": .* 500 characters/],
  [{}, times(1001, (n) => answered(n, { track: `k${n}` })), /line 1001, "track": .* 1,000 tracks/],
  [{}, times(5001, (n) => answered(n, { ability: `a${n}` })), /line 5001, "ability": .* 5,000 abilities/],
  [{}, times(501, (n) => answered(n, { slices: { [`s${n}`]: "x" } })), /line 501, "slices": .* 500 names of slices/],
  [{}, times(2001, (trial) => answered(0, { trial })), /line 2001, "trial": .* 2,000 trials/],
  [{}, [answered(0, { facts: times(10_001, () => ({ text: "a" })) })], /line 1, "facts": .* 10,000 facts/],
])("an upload past a limit is refused, with the place and the limit: %#", async (manifest, results, message) => {
  await expect(run(manifest, results)).rejects.toThrow(message);
});

test("an upload at the limits is scored", async () => {
  const results = times(500, (n) => answered(n, { slices: { [`s${n}`]: "x" } }));
  const { report } = await run({ system: "x".repeat(500) }, results);
  expect([report.system.length, report.tracks[0].answered]).toEqual([500, 500]);
});
