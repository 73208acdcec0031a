import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { zipOf } from "../lib/testing/archives";
import { quizKey, quizRun } from "../lib/testing/quiz";
import { expectWellMade } from "./support/checks";
import { locomoDataset, locomoResults } from "./support/fixtures";
import { QuizSite } from "./support/quiz-site";

test.describe.configure({ mode: "serial" });

let site: QuizSite;
let admin: Page;
let token: string;

test.beforeAll(async ({ browser }) => {
  site = await (await new QuizSite().addQuiz(40)).start();
  token = await site.token("member@example.org");
  admin = await (await browser.newContext()).newPage();
  await site.join(admin, "admin@example.org");
});
test.afterAll(() => site.remove());

const blob = (kind: string, column: string, run: string) =>
  join(site.env.MEMBOARD_DATA, kind, site.rows(`SELECT ${column} AS id FROM Run WHERE id = '${run}'`)[0].id);

test("a note and a task's address outlast the key that changes its id", async () => {
  const folder = site.write("locomo", { "dataset.json": locomoDataset, "run/results.json": locomoResults([0]) });
  const { id } = await site.submit(join(folder, "run"), token);
  await admin.goto(`${site.url}/runs/${id}/tasks`);
  await admin.getByRole("link", { name: /Speaker C sketch on outing number 1/ }).click();
  await admin.getByLabel("Note", { exact: true }).fill("It took the wrong outing.");
  await admin.getByRole("button", { name: "Save note" }).click();
  await expect(admin.getByText("Saved.")).toBeVisible();
  const old = admin.url();
  expect(old).not.toContain("conv-2");

  await site.cli("key", "add", "locomo", join(folder, "dataset.json"));
  await site.idle();
  await admin.goto(old);
  await expect(admin).toHaveURL(/tasks\/conv-2%230/);
  await expect(admin.getByLabel("Note", { exact: true })).toHaveValue("It took the wrong outing.");
});

test("a lost pack is rebuilt for its reader, and a damaged original is named and then repaired", async () => {
  const files = site.write("kept", quizRun("Kept", 30, 40));
  const { id } = await site.submit(files, token);
  await expect.poll(() => site.rows("SELECT * FROM IndexJob")).toEqual([]);
  const tasks = `${site.url}/runs/${id}/tasks`;
  rmSync(blob("packs", "currentId", id));
  await expect.poll(async () => (await site.api(`/runs/${id}/tasks`, token)).status, { timeout: 60_000 }).toBe(200);

  await expect.poll(() => site.rows("SELECT * FROM IndexJob")).toEqual([]);
  rmSync(blob("packs", "currentId", id));
  truncateSync(blob("originals", "uploadId", id), 2048);
  await admin.goto(tasks);
  await expect(admin.getByText(/cannot rebuild it.*The run is not at fault/)).toBeVisible({ timeout: 30_000 });
  await expectWellMade(admin);
  expect(await site.cli("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("Ask member@example.org") });

  await site.submit(files, token);
  expect(await site.cli("check")).toMatchObject({ code: 0, stdout: expect.stringContaining("All are whole.") });
  await admin.goto(tasks);
  await expect(admin.getByRole("link", { name: "Word 0?" })).toBeVisible();
});

test("the report says who can see a run once it has a link", async () => {
  const { id } = await site.submit(site.write("shared", quizRun("Shared", 31, 40)), token);
  await site.api(`/runs/${id}`, token, { method: "PATCH", body: JSON.stringify({ shared: true }) });
  await admin.goto(`${site.url}/runs/${id}`);
  await expect(admin.getByText("those who have its link can see this run")).toBeVisible();
});

test("an erratum's page, reached from the board, lists what it excludes", async ({ page }) => {
  await site.submit(site.write("listed", quizRun("Listed", 32, 40)), token, "--publish");
  const errata = site.write("errata", { "errata.jsonl": [{ task: "q39", reason: "Two words would do." }] });
  await site.cli("key", "exclude", "quiz", errata);
  await site.idle();
  await page.goto(`${site.url}/boards/quiz/main`);
  await page.getByRole("link", { name: "What this version changed" }).click();
  await expect(page.getByRole("row", { name: /Listed/ })).toHaveText(/80\.0%\s*82\.1%/, { timeout: 60_000 });
  await expect(page.getByRole("row", { name: /q39/ })).toContainText("Two words would do.");
  await expectWellMade(page);
});

test("a key stays hidden through the form, the API and the CLI, until an admin makes it public", async () => {
  const version = (gold: string) =>
    join(site.write(gold, { "key.jsonl": quizKey(40).with(0, { ...quizKey()[0], gold }) }), "key.jsonl");
  await site.cli("key", "add", "quiz", version("first"), "--hidden");
  expect((await site.cli("key", "add", "quiz", version("second"))).stdout).toMatch(/^Hidden key .* 1 excluded/);
  const body = quizKey(41)
    .map((task) => JSON.stringify(task))
    .join("\n");
  const reply = await site.api("/keys/quiz", site.bearer, { method: "POST", body });
  expect((await reply.json()).message).toMatch(/^Hidden key version 5/);

  const addByForm = async (gold: string, secrecy?: string) => {
    await admin.goto(`${site.url}/admin/keys?benchmark=quiz`);
    await admin.getByLabel("Key file").setInputFiles(version(gold));
    if (secrecy) await admin.getByLabel("Who sees its answers").selectOption(secrecy);
    await admin.getByRole("button", { name: "Add key" }).click();
  };
  await addByForm("third");
  await expect(admin.getByText(/^Hidden key version 6 of quiz added/)).toBeVisible();
  await expectWellMade(admin);

  const { id } = await site.submit(site.write("partial", quizRun("Partial", 5, 5)), token);
  await admin.goto(`${site.url}/runs/${id}`);
  await expect(admin.getByText("missing-tasks")).toBeVisible();
  await expect(admin.getByRole("button", { name: "Count them as wrong" })).toHaveCount(0);

  await addByForm("third", "Public: everyone");
  await expect(admin.getByText(/^Key version 7 of quiz added/)).toBeVisible();
  await expect(admin.getByLabel("Who sees its answers")).toHaveValue("");
});

test("an admin caps a user's storage, and lifts the cap again", async () => {
  const upload = () =>
    site.api("/runs?benchmark=quiz", token, { method: "POST", body: '{"task": "q1", "answer": "a"}' });
  await admin.goto(`${site.url}/admin/users`);
  const member = admin.getByRole("listitem").filter({ hasText: "member@example.org" });
  await member.getByText(/^Stores .* of 50 GB/).click();
  for (const [cap, shown, status] of [
    ["0", "0 MB", 413],
    ["", "50 GB", 202],
  ]) {
    await member.getByLabel("Own cap, in GB").fill(cap);
    await member.getByRole("button", { name: "Save" }).click();
    await expect(member.getByText(new RegExp(`^Stores .* of ${shown}`))).toBeVisible();
    expect((await upload()).status).toBe(status);
  }
  await expectWellMade(admin);
});

test("a command that is stopped while it unpacks leaves no file behind", async () => {
  const [TMPDIR, zip] = [join(site.folder, "tmp"), join(site.folder, "many.zip")];
  mkdirSync(TMPDIR);
  writeFileSync(zip, zipOf(Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [`${n}.json`, "{}"]))));
  const bin = resolve(import.meta.dirname, "../bin/memboard.mjs");
  const child = spawn(process.execPath, [bin, "score", zip], { env: { ...site.env, TMPDIR } });
  const unpacked = () => readdirSync(TMPDIR, { recursive: true }).filter((name) => /^memboard-\w+.\d+$/.test(name));
  await expect.poll(unpacked, { intervals: [20], timeout: 30_000 }).not.toEqual([]);
  child.kill("SIGINT");
  expect((await once(child, "close"))[1]).toBe("SIGINT");
  expect(unpacked()).toEqual([]);
});
