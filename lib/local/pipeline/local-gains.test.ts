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

test("a gain over a baseline with fewer tasks is on those that they share, and says so", async () => {
  const { metric, codes } = await score(bundle([1, 1, 0, 1, 0]), { against: bundle([0, 1, 0, 0]) });
  expect([metric("main", "score")?.gain?.value, codes]).toEqual([0.5, ["gain-on-shared-tasks"]]);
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
