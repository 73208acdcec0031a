import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { scoreJob } from "@/lib/site/worker/score-job";
import { drainQueue } from "@/lib/site/worker/worker";
import { hasEngines } from "@/lib/testing/engines";
import { eachWithStore, OWNER, runRow, uploadQuiz } from "@/lib/testing/store";
import { blobFile, hasBlob, putBlob } from "./blobs";
import { catalog } from "./catalog";
import { dataFolder } from "./environment";
import { takeIndexJob } from "./index-jobs";
import { sweepBlobs } from "./loose-blobs";
import { takeJob } from "./queue";
import { removeRun } from "./remove-run";
import { withScratch } from "./scratch";
import { reclaimWork, retireWorker } from "./workers";

eachWithStore();

const put = (kind, id, content) =>
  withScratch((scratch) => {
    writeFileSync(join(scratch, id), content);
    return putBlob(kind, id, join(scratch, id));
  });

const stored = ({ uploadId, currentId }) =>
  Promise.all([hasBlob("originals", uploadId), hasBlob("packs", currentId), hasBlob("indexes", currentId)]);

test("a run is browsable before its index, which is built even if its first worker vanishes", async () => {
  const id = await uploadQuiz("A", 5);
  await scoreJob(await takeJob());
  const view = await requireRun({ user: { ...OWNER, role: "member" } }, id);
  expect((await packOf(view)).count({})).toBe(10);
  expect((await packOf(view)).count({ q: "walrus" })).toBe(0);
  expect(await takeIndexJob("vanished")).toBe(view.scoring.id);
  await reclaimWork();
  await drainQueue();
  expect((await packOf(view)).count({ q: "walrus" })).toBe(1);
});

test("an index that crashes three workers waits an hour, and its run stays ready", async () => {
  const id = await uploadQuiz("A", 5);
  await scoreJob(await takeJob());
  for (const _ of [1, 2, 3]) {
    expect(await takeIndexJob("w")).not.toBeNull();
    await retireWorker("w", { kind: "crashed", reason: "it broke" });
  }
  expect(await takeIndexJob("w")).toBeNull();
  expect((await runRow(id)).status).toBe("ready");
  await catalog().indexJob.updateMany({ data: { queuedAt: new Date(Date.now() - 3_601_000) } });
  expect(await takeIndexJob("w")).not.toBeNull();
});

test("removing a run removes its files, and its original with the last sibling", async () => {
  const id = await uploadQuiz("A", 5);
  await drainQueue();
  const run = await runRow(id);
  const { uploadId, ownerId } = run;
  await catalog().run.create({
    data: { id: "sibling", uploadId, ownerId, declared: {}, baselineRunId: id, supersededById: id },
  });
  expect(await stored(run)).toEqual([true, true, true]);
  await removeRun(id);
  expect(await stored(run)).toEqual([true, false, false]);
  expect(await runRow("sibling")).toMatchObject({ baselineRunId: null, supersededById: null });
  await removeRun("sibling");
  expect(await stored(run)).toEqual([false, false, false]);
  expect([await catalog().upload.count(), await catalog().metricSummary.count()]).toEqual([0, 0]);
});

test("the sweep takes old blobs without an owner, and no others", async () => {
  const id = await uploadQuiz("A", 5);
  await drainQueue();
  await put("packs", "orphan", "left by a crash");
  await sweepBlobs();
  expect(await hasBlob("packs", "orphan")).toBe(true);
  await sweepBlobs(new Date(Date.now() + 1));
  expect(await hasBlob("packs", "orphan")).toBe(false);
  expect(await stored(await runRow(id))).toEqual([true, true, true]);
  expect(await catalog().looseBlob.count()).toBe(0);
});

test.runIf(hasEngines)(
  "the cache drops the least recently used packs past its cap, and fetches them again",
  async () => {
    vi.stubEnv("MEMBOARD_CACHE_MB", "14");
    const content = (letter) => letter.repeat(6 * 2 ** 20);
    for (const [position, letter] of ["a", "b", "c"].entries()) {
      await put("packs", letter, content(letter));
      utimesSync(await blobFile("packs", letter), position + 1, position + 1);
    }
    const cached = () => readdirSync(dataFolder("cache")).filter((name) => name.startsWith("packs"));
    expect(cached()).toEqual(["packs-b", "packs-c"]);
    const [file] = await Promise.all([blobFile("packs", "a"), blobFile("packs", "a")]);
    expect(readFileSync(file, "utf8") === content("a")).toBe(true);
    expect(cached()).toEqual(["packs-a", "packs-c"]);
  },
);
