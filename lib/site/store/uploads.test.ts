import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { drainQueue } from "@/lib/site/worker/worker";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore, OWNER, runRow, scoreOf, uploadFiles, uploadQuiz } from "@/lib/testing/store";
import { blobFile } from "./blobs";
import { catalog } from "./catalog";
import { dataFolder } from "./environment";
import { acceptUpload } from "./uploads";

eachWithStore();

const send = (body) => acceptUpload({ ownerId: OWNER.id, filename: "run.json", body, declared: {}, publish: false });

test("an acknowledged upload is stored as it was sent, and queued", async () => {
  const run = await runRow(await send({ bytes: ["one, ", "two"], length: 8 }));
  expect(run.status).toBe("queued");
  expect(readFileSync(await blobFile("originals", run.uploadId), "utf8")).toBe("one, two");
});

test("the same upload sent five times at once is one run, and other fields make another", async () => {
  const ids = await Promise.all(Array.from({ length: 5 }, () => uploadQuiz("Same", 4)));
  expect(new Set(ids).size).toBe(1);
  expect(await uploadFiles(quizRun("Same", 4), { reasoner: "other" })).not.toBe(ids[0]);
  expect(await catalog().upload.count()).toBe(2);
});

function* cutOff() {
  yield "some";
  throw new Error("aborted");
}

test.each([
  ["shorter than announced", () => ({ bytes: ["some"], length: 9 }), /Only 4 of 9 bytes/],
  ["cut off", () => ({ bytes: cutOff() }), /aborted/],
  ["empty", () => ({ bytes: [] }), /empty/],
  ["announced as past the limit", () => ({ bytes: [], length: 2 ** 31 + 1 }), /at most 2 GB/],
])("an upload that is %s stores nothing", async (_, body, message) => {
  await expect(send(body())).rejects.toThrow(message);
  expect(await catalog().upload.count()).toBe(0);
  expect([...readdirSync(dataFolder("scratch")), ...readdirSync(dataFolder("originals"))]).toEqual([]);
});

test("a NUL or half a surrogate pair in a name is stored, and can be asked for", async () => {
  const id = await uploadQuiz("a\0b \ud83d", 7);
  await drainQueue();
  expect(await scoreOf(id)).toBe(0.7);
  expect(await catalog().run.findUnique({ where: { id: "\0" } })).toBeNull();
});

test("JSON keeps the order of its fields, which is the order that pages show", async () => {
  await catalog().setting.create({ data: { name: "order", value: { longer: 1, b: 2, a: 3 } } });
  const { value } = await catalog().setting.findUniqueOrThrow({ where: { name: "order" } });
  expect(Object.keys(value)).toEqual(["longer", "b", "a"]);
});

test("a write made during another's transaction outlives its rollback", async () => {
  let bystander: unknown;
  const undone = catalog().$transaction(async (transaction) => {
    await transaction.setting.create({ data: { name: "undone", value: 1 } });
    bystander = catalog()
      .user.updateMany({ data: { name: "Renamed" } })
      .then();
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(await catalog().setting.count()).toBe(0);
    throw new Error("rolled back");
  });
  await expect(undone).rejects.toThrow("rolled back");
  await bystander;
  expect(await catalog().user.findFirst()).toMatchObject({ name: "Renamed" });
  expect(await catalog().setting.count()).toBe(0);
});
