import { closeSync, fstatSync, linkSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changeRun, deleteOwnRun } from "@/lib/site/commands/change-run";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { drainQueue } from "@/lib/site/worker/worker";
import { newViewer, owner, submitFiles } from "@/lib/testing/community";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { blobFile, hasBlob } from "./blobs";
import { dataFolder } from "./environment";
import { ownStorageCap, siteStorageCap, storageOf } from "./storage";

eachWithStore();

const GB = 2 ** 30;
const used = async () => (await storageOf("owner")).used;

test("a correction that changes no grade stores no pack and no index", async () => {
  const id = await submitFiles(quizRun("A", 7));
  await drainQueue();
  const before = await used();
  await changeRun(owner, id, { declared: { system: "Renamed", organization: "A lab" } });
  await drainQueue();
  const run = await requireRun(owner, id);
  expect([await hasBlob("packs", run.currentId), await hasBlob("indexes", run.currentId)]).toEqual([false, false]);
  expect([run.scoring.report.system, (await packOf(run)).count({ q: "walrus" }), await used()]).toEqual([
    "Renamed",
    1,
    before,
  ]);
});

test("a user's storage is capped until an admin raises the cap or the user deletes a run", async () => {
  const id = await submitFiles(quizRun("A", 7));
  await siteStorageCap.set(((await used()) + 1000) / GB);
  await expect(submitFiles(quizRun("B", 7))).rejects.toThrow(/that you may store.*Delete runs/);
  expect(await submitFiles(quizRun("A", 7))).toBe(id);
  const admin = await newViewer("boss", "admin");
  await submitFiles(quizRun("A", 7), { viewer: admin });
  expect((await runRow(await submitFiles(quizRun("B", 7), { viewer: admin }))).status).toBe("ready");

  await deleteOwnRun(owner, id);
  expect(await used()).toBe(0);
  expect((await runRow(await submitFiles(quizRun("B", 7)))).status).toBe("ready");
  await ownStorageCap("owner").set(1);
  expect((await runRow(await submitFiles(quizRun("C", 7)))).status).toBe("ready");
});

test("an upload that fits, but whose pack does not, fails with the reason", async () => {
  await siteStorageCap.set(10_000 / GB);
  expect((await runRow(await submitFiles(quizRun("A", 7)))).failure.message).toMatch(/that you may store/);
});

test("deleting a run frees its files though they are open, and spares a hard link to one", async () => {
  const { id, currentId, uploadId } = await runRow(await submitFiles(quizRun("A", 7)));
  const held = openSync(await blobFile("packs", currentId), "r");
  const snapshot = join(dataFolder(), "snapshot");
  linkSync(await blobFile("originals", uploadId), snapshot);
  await deleteOwnRun(owner, id);
  expect([fstatSync(held).blocks, statSync(snapshot).size > 0]).toEqual([0, true]);
  closeSync(held);
});
