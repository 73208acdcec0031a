import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const bundle = (rewards: number[], manifest = {}) =>
  folderWith({
    "manifest.json": { format: "memboard/1", system: "Made up", reasoner: "model-a", synthetic: true, ...manifest },
    "results.jsonl": rewards.map((reward, task) => ({ task, reward })),
  });

test("a baseline with other tasks gives no gain, and the run is told why", async () => {
  const { metric, report } = await score(bundle([1, 1, 0, 1, 0]), { against: bundle([0]) });
  expect(metric("main", "score")?.gain).toBeNull();
  expect(report.findings).toMatchObject([
    { code: "baseline-mismatch", message: expect.stringContaining("It has other tasks") },
  ]);
});

test("only runs that score the same on every task are identical", async () => {
  const inPairs = (rewards: number[]) =>
    folderWith({ "run.jsonl": rewards.map((reward, task) => ({ task, episode: `e${task >> 1}`, reward })) });
  const gainOver = async (rewards: number[]) =>
    (await score(inPairs([1, 0, 1, 0, 1, 1]), { against: inPairs(rewards) })).metric("main", "score")?.gain;
  expect(await gainOver([1, 0, 1, 0, 1, 1])).toEqual({ value: 0, low: 0, high: 0 });
  expect(await gainOver([0, 1, 1, 0, 1, 1])).toEqual({
    value: 0,
    low: expect.closeTo(-0.717),
    high: expect.closeTo(0.717),
  });
});

test("a declared reasoner holds for a baseline that names none", async () => {
  const options = { against: bundle([0, 1], { reasoner: undefined }), declared: { reasoner: "model-a" } };
  expect((await score(bundle([1, 1]), options)).metric("main", "score")?.gain?.value).toBe(0.5);
});

test("a baseline with another reasoner gives no gain", async () => {
  const { metric, codes } = await score(bundle([1, 1]), { against: bundle([0, 1], { reasoner: "model-b" }) });
  expect([metric("main", "score")?.gain, codes]).toEqual([null, ["baseline-mismatch"]]);
});

describeShared("the example's gains", () => {
  test("all hold", async () => {
    const { report } = await score(shared("example/run"), {
      key: shared("example/key.jsonl"),
      against: shared("example/baseline"),
    });
    const expected = JSON.parse(readFileSync(shared("example/expected-report.json"), "utf8"), (_, value) =>
      typeof value === "number" ? expect.closeTo(value, 5) : value,
    );
    for (const track of expected.tracks)
      expect(report.tracks.find((found) => found.track === track.track)).toMatchObject(track);
  });
});
