import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMAT } from "@/lib/core/bundle";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { type BundleLine, writeBundle } from "./write-bundle";

const manifest = { format: FORMAT, system: "Notes" } as const;
const result = (task: string, reward: number): BundleLine => ({
  kind: "result",
  result: { task, episode: "e", reward, retrieved: "note ".repeat(150_000) },
});

test("what is written reads back, across batches", async () => {
  const folder = folderWith();
  await writeBundle(folder, manifest, [
    { kind: "step", step: { episode: "e", step: 1, memory: "one\ntwo" } },
    ...[1, 0, 1, 1].map((reward, task) => result(`${task}`, reward)),
    { kind: "claim", claim: { track: "main", metric: "score", value: 0.75 } },
  ]);
  const { report, episodes } = await score(folder);
  expect(report.claims).toMatchObject([{ outcome: "agrees" }]);
  expect(episodes[0]?.steps[0]?.delta.changes).toMatchObject([{ text: "one\ntwo" }]);
});

test("a failure half-way leaves the earlier bundle as it was", async () => {
  const folder = folderWith();
  await writeBundle(folder, manifest, [result("a", 1)]);
  function* failing() {
    yield* [result("a", 0), result("b", 0)];
    throw new Error("unreadable");
  }
  await expect(writeBundle(folder, manifest, failing())).rejects.toThrow("unreadable");
  expect(readdirSync(folder)).toEqual(["manifest.json", "results.jsonl"]);
  expect((await score(folder)).metric("main", "score")).toMatchObject({ value: 1, n: 1 });
});
