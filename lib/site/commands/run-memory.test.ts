import { join } from "node:path";
import { expect, test } from "vitest";
import { hasBlob } from "@/lib/site/store/blobs";
import { catalog } from "@/lib/site/store/catalog";
import { requeue } from "@/lib/site/store/queue";
import { removeRun } from "@/lib/site/store/remove-run";
import { drainQueue } from "@/lib/site/worker/worker";
import { folderWith } from "@/lib/testing/files";
import { eachWithStore, emptyStore, OWNER, runRow, uploadFiles } from "@/lib/testing/store";
import { KAYAK, OBOE, twoLives, twoLivesKey, wrongAnswers } from "@/lib/testing/stores";
import { addKeyFile } from "./add-key";
import { backUp } from "./backup";
import { restore } from "./restore";
import { addRunMemory, removeRunMemory } from "./run-memory";

eachWithStore();

const owner = { user: { ...OWNER, role: "member" }, shares: [] };
const add = (id: string, text: string, viewer = owner) =>
  addRunMemory(viewer, id, { filename: "mine.txt", body: { bytes: [text] } });

async function uploaded() {
  await addKeyFile("locomo", { location: twoLivesKey(), name: "locomo10.json" });
  const id = await uploadFiles({ "results.json": wrongAnswers() });
  await drainQueue();
  return id;
}

async function storeOf(id: string) {
  await drainQueue();
  const { status, current } = await runRow(id);
  expect(status).toBe("ready");
  return current.report.findings.find(({ code }) => code === "memory-store")?.message;
}

test("a store that is added later is read, outlives a backup and a new scoring, and goes with its run", async () => {
  const id = await uploaded();
  await add(id, KAYAK);
  expect(await storeOf(id)).toContain("from mine.txt: 1 entry");
  const file = join(folderWith(), "backup.tar");
  await backUp(file);
  await removeRun(id);
  await emptyStore();
  await restore(file);
  await requeue({ id });
  expect(await storeOf(id)).toContain("from mine.txt: 1 entry");

  const { memoryUploadId, scorings } = await runRow(id);
  expect([scorings.length, await hasBlob("originals", memoryUploadId)]).toEqual([3, true]);
  await removeRun(id);
  expect([await catalog().upload.count(), await hasBlob("originals", memoryUploadId)]).toEqual([0, false]);
});

test("the same store again changes nothing, another replaces it, and it can be removed", async () => {
  const id = await uploaded();
  await add(id, KAYAK);
  await drainQueue();
  const first = await runRow(id);
  await add(id, KAYAK);
  expect(await runRow(id)).toEqual(first);
  await add(id, `${KAYAK}\n${OBOE}`);
  expect([await storeOf(id), await hasBlob("originals", first.memoryUploadId)]).toEqual([
    expect.stringContaining("2 entries"),
    false,
  ]);
  await removeRunMemory(owner, id);
  expect([await storeOf(id), await catalog().upload.count()]).toEqual([undefined, 1]);
});

test("under a hidden key a store costs no attempt", async () => {
  await catalog().setting.create({ data: { name: "quota:locomo", value: 1 } });
  const qa = Array.from({ length: 30 }, (_, n) => ({
    question: `What is Bruno's thing ${n}?`,
    answer: "kayak",
    category: 4,
  }));
  const location = join(folderWith({ "key.json": [{ ...twoLives[0], qa }] }), "key.json");
  await addKeyFile("locomo", { location, name: "key.json" }, { hidden: true });
  const id = await uploadFiles({ "results.json": qa.map((row) => ({ ...row, response: "harp" })) });
  await drainQueue();
  await add(id, KAYAK);
  expect(await storeOf(id)).toContain("1 entry");
  expect(await catalog().historyEvent.count({ where: { kind: "charged-attempt" } })).toBe(1);
});

test("only the owner may add one", async () => {
  const id = await uploaded();
  await catalog().run.update({ where: { id }, data: { publishedAt: new Date() } });
  await expect(add(id, KAYAK, { ...owner, user: { ...owner.user, id: "other" } })).rejects.toThrow(
    "Only the run's owner",
  );
  expect(await catalog().upload.count()).toBe(1);
});
