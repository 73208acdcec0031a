import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { hasBlob, removeBlob } from "@/lib/site/store/blobs";
import { catalog } from "@/lib/site/store/catalog";
import { saveNote } from "@/lib/site/store/notes";
import { takeJob } from "@/lib/site/store/queue";
import { removeRun } from "@/lib/site/store/remove-run";
import { drainQueue } from "@/lib/site/worker/worker";
import { owner } from "@/lib/testing/community";
import { cutBlob } from "@/lib/testing/damage";
import { hasEngines } from "@/lib/testing/engines";
import { folderWith } from "@/lib/testing/files";
import { eachWithStore, emptyStore, runRow, scoreOf, uploadQuiz } from "@/lib/testing/store";
import { backUp } from "./backup";
import { changeRun } from "./change-run";
import { restore } from "./restore";

eachWithStore();

const everything = async () => ({
  runs: await catalog().run.findMany({
    orderBy: { id: "asc" },
    include: { owner: true, upload: true, scorings: { include: { tracks: { include: { metrics: true } } } } },
  }),
  keys: await catalog().keyVersion.findMany(),
  benchmarks: await catalog().siteBenchmark.findMany(),
  settings: await catalog().setting.findMany({ orderBy: { name: "asc" } }),
});

async function backedUp() {
  const id = await uploadQuiz("A", 7);
  await drainQueue();
  const values = [true, 5, "5", { nested: [null] }];
  await catalog().setting.createMany({ data: values.map((value, n) => ({ name: `s${n}`, value })) });
  const file = join(folderWith(), "backup.tar");
  expect(await backUp(file)).toMatchObject({ runs: 1, faulty: [] });
  return { id, file, before: await everything() };
}

test("a backup brings back every row and file of a site that has lost them", async () => {
  const { id, file, before } = await backedUp();
  await removeRun(id);
  await emptyStore();
  expect(await restore(file)).toEqual({ runs: 1 });
  expect(await everything()).toEqual(before);
  await drainQueue();
  expect(await hasBlob("indexes", (await runRow(id)).currentId)).toBe(true);
  const later = await uploadQuiz("Later", 2);
  await drainQueue();
  expect(await scoreOf(later)).toBe(0.2);
});

test("a run that was being scored at the backup is scored after the restore", async () => {
  const id = await uploadQuiz("A", 3);
  await takeJob("w");
  const file = join(folderWith(), "backup.tar");
  await backUp(file);
  await restore(file);
  await drainQueue();
  expect(await scoreOf(id)).toBe(0.3);
});

test("a restore discards newer runs only when told to", async () => {
  const { file, before } = await backedUp();
  const newer = await runRow(await uploadQuiz("Newer", 1));
  await expect(restore(file)).rejects.toThrow(/lacks 1 of this site's runs.*--replace/);
  expect(await catalog().run.count()).toBe(2);
  await restore(file, { replace: true });
  expect(await everything()).toEqual(before);
  expect(await hasBlob("originals", newer.uploadId)).toBe(false);
});

test("a backup that is cut short, altered or no backup changes nothing", async () => {
  const { file, before } = await backedUp();
  const whole = readFileSync(file);
  const altered = Buffer.from(whole.toString("latin1").replace("no idea", "an idea"), "latin1");
  for (const bytes of [whole.subarray(0, whole.length >> 1), whole.subarray(0, -2048), altered, "text", ""]) {
    writeFileSync(file, bytes);
    await expect(restore(file, { replace: true })).rejects.toThrow(/no whole backup/);
  }
  expect(await everything()).toEqual(before);
});

test("a backup names the files that the site has lost, and one that cannot be written leaves nothing", async () => {
  const { id, file } = await backedUp();
  const { currentId } = await runRow(id);
  await removeBlob("packs", currentId);
  expect((await backUp(file)).faulty).toEqual([`packs/${currentId}`]);
  const folder = folderWith();
  await expect(backUp(join(folder, "absent/backup.tar"))).rejects.toThrow(/cannot be written/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a backup of a site with a damaged original does not replace a good one", async () => {
  const { id, file } = await backedUp();
  const [good, { uploadId }] = [readFileSync(file), await runRow(id)];
  await cutBlob("originals", uploadId);
  expect(await backUp(file)).toMatchObject({ file: `${file}.incomplete`, faulty: [`originals/${uploadId}`] });
  expect(readFileSync(file).equals(good)).toBe(true);

  await restore(file);
  await restore(`${file}.incomplete`);
  expect(await backUp(file)).toMatchObject({ file, faulty: [] });
});

test("a backup removes the draft that a killed one left, and no other machine's", async () => {
  const folder = folderWith();
  const { pid } = spawnSync("true");
  const [own, others] = [hostname(), "elsewhere"].map((host) => `memboard-backup.${host}.${pid}.partial`);
  for (const name of [own, others]) writeFileSync(join(folder, name), "x");
  await backUp(join(folder, "backup.tar"));
  expect(readdirSync(folder).sort()).toEqual(["backup.tar", others]);
});

test("a restore neither discards a newer note nor publishes a withdrawn run unless told to", async () => {
  const { id, file } = await backedUp();
  await changeRun(owner, id, { published: true });
  await backUp(file);
  await saveNote({ runId: id, track: "main", task: "q1", trial: 0, cause: null, text: "Since the backup." });
  await changeRun(owner, id, { published: false });
  await expect(restore(file)).rejects.toThrow("lacks 1 of its notes and would publish 1 of its withdrawn");
});

test.runIf(hasEngines)("a backup moves a site from PostgreSQL and S3 to one folder, and back", async () => {
  const { file, before } = await backedUp();
  const { DATABASE_URL, S3_BUCKET } = process.env;
  for (const settings of [
    { DATABASE_URL: "", S3_BUCKET: "" },
    { DATABASE_URL, S3_BUCKET },
  ]) {
    for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
    await emptyStore();
    await restore(file);
    expect(await everything()).toEqual(before);
    expect((await backUp(file)).faulty).toEqual([]);
  }
});

test("a folder is refused as the name of a backup", async () => {
  await expect(backUp(folderWith())).rejects.toThrow("this is a folder. Name a file");
});
