import { join } from "node:path";
import { expect, test } from "vitest";
import { TaskQuery } from "@/lib/local/pack";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { removeBlob } from "@/lib/site/store/blobs";
import { catalog } from "@/lib/site/store/catalog";
import { keyVersions } from "@/lib/site/store/keys";
import { requeue } from "@/lib/site/store/queue";
import { drainQueue } from "@/lib/site/worker/worker";
import { addKeyVersion, owner, submitFiles } from "@/lib/testing/community";
import { alterBlob, cutBlob } from "@/lib/testing/damage";
import { folderWith } from "@/lib/testing/files";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow, scoreOf, uploadQuiz } from "@/lib/testing/store";
import { backUp } from "./backup";
import { checkStore } from "./check-store";

eachWithStore();

async function scored() {
  const id = await uploadQuiz("A", 7);
  await drainQueue();
  return runRow(id);
}

/** Reads as a page does, with a worker at hand. */
async function countTasks(id: string, query: object, scoring?: string) {
  const run = await requireRun(owner, id, scoring);
  const reading = packOf(run);
  await expect.poll(() => catalog().indexJob.count()).toBe(1);
  await drainQueue();
  await reading;
  return (await packOf(run)).page(TaskQuery.parse(query)).total;
}

test("a damaged original is the site's fault, changes no figure, and is repaired by sending it again", async () => {
  const { id, uploadId, currentId } = await scored();
  await cutBlob("originals", uploadId);
  await requeue({ id });
  await drainQueue();
  expect(await runRow(id)).toMatchObject({
    currentId,
    failure: { serverFault: true, message: expect.stringContaining("site's copy of this upload") },
  });
  expect(await uploadQuiz("A", 7)).toBe(id);
  await drainQueue();
  expect([(await runRow(id)).status, await scoreOf(id)]).toEqual(["ready", 0.7]);
});

test.each([
  ["lost pack", "packs", removeBlob],
  ["cut pack", "packs", cutBlob],
  ["emptied pack", "packs", (kind, id) => alterBlob(kind, id, () => Buffer.of())],
  ["lost index", "indexes", removeBlob],
  ["cut index", "indexes", cutBlob],
])("a %s is rebuilt for its reader", async (_, kind, harm) => {
  const { id, currentId } = await scored();
  await harm(kind, currentId);
  expect(await countTasks(id, { q: "walrus" })).toBe(1);
  expect((await runRow(id)).scorings).toHaveLength(1);
});

test("an older scoring's pack is rebuilt under the key of its time", async () => {
  const { id, currentId } = await scored();
  await addKeyVersion(
    quizKey().map((task) => ({ ...task, gold: "other" })),
    false,
  );
  await drainQueue();
  await removeBlob("packs", currentId);
  expect(await countTasks(id, { status: "passed" }, currentId)).toBe(7);
});

test("a lost pack whose original is lost too says so, and fails no later upload of the system", async () => {
  const { id, uploadId, currentId } = await scored();
  await removeBlob("packs", currentId);
  await removeBlob("originals", uploadId);
  expect(await scoreOf(await submitFiles(quizRun("A", 8)))).toBe(0.8);
  await expect(packOf(await requireRun(owner, id))).rejects.toThrow(/cannot rebuild it.*Sending the same file again/);
  await drainQueue();
  await uploadQuiz("A", 7);
  expect(await countTasks(id, {})).toBe(10);
});

test("a check finds one changed byte in any file, rebuilds what it can, and takes the rest from a backup", async () => {
  const { uploadId, currentId } = await scored();
  const [{ id: keyId }] = await keyVersions("quiz");
  const backup = join(folderWith(), "backup.tar");
  await backUp(backup);
  expect(await checkStore()).toEqual({ files: 3, faults: [] });
  const flip = (bytes: Buffer) => Buffer.from(bytes.with(-3, bytes.at(-3) ^ 1));
  const outcomes = async (from?: string) =>
    (await checkStore(from)).faults.map(({ name, isMended }) => [name, isMended]);

  await alterBlob("packs", currentId, flip);
  await cutBlob("indexes", currentId);
  expect(await outcomes()).toEqual([
    [`packs/${currentId}`, true],
    [`indexes/${currentId}`, true],
  ]);
  await alterBlob("originals", uploadId, flip);
  await alterBlob("keys", keyId, flip);
  for (const from of [undefined, backup])
    expect(await outcomes(from)).toEqual([
      [`originals/${uploadId}`, from === backup],
      [`keys/${keyId}`, from === backup],
    ]);
  expect(await outcomes()).toEqual([]);
});
