import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { diary } from "./support/explorer-runs";
import { Site } from "./support/site";

/** Never started: it lends a folder, and settings that `view` must leave alone. */
let site: Site;
let stop = () => {};

test.beforeEach(() => {
  site = new Site();
  mkdirSync(join(site.folder, "tmp"));
});
test.afterEach(() => {
  stop();
  return site.remove();
});

function view(...args: string[]) {
  // Were any of these read, the start would fail: none is a usable value.
  const hosted = { HOST: "not a host", DATABASE_URL: "not a database", MEMBOARD_URL: "not an address" };
  const env = { ...site.env, ...hosted, TMPDIR: join(site.folder, "tmp") };
  const bin = resolve(import.meta.dirname, "../bin/memboard.mjs");
  const child = spawn(process.execPath, [bin, "view", ...args], { env, cwd: site.folder });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      log += chunk;
    });
  }
  stop = () => child.kill();
  return { child, log: () => log, closed: once(child, "close") };
}

test("view opens local runs under their key with no account, and leaves nothing behind", async ({ page }) => {
  site.write("a", diary("Hasty"));
  site.write("b", diary("Careful", true));
  const key = diary("")["results.jsonl"].map(({ answer: _, ...task }) => ({
    ...task,
    track: "main",
    question: "From the key",
  }));
  site.write("key", { "key.jsonl": key });
  const { child, log, closed } = view("a", "b", "a", "--key", "key/key.jsonl", "--reasoner", "toy-1");
  await expect.poll(log, { timeout: 90_000 }).toContain("Ctrl+C");
  const urls = log().match(/http:\/\/127\.0\.0\.1:\d+\/runs\/\w+/g) ?? [];
  expect(urls).toHaveLength(2);

  await page.goto(`${urls[0]}/tasks/pet%230`);
  await expect(page.getByRole("heading", { name: "From the key" })).toBeVisible();
  await expect(page.getByRole("group", { name: "Memory after session 3" })).toContainText("Quill");
  await expect(page.getByLabel("Side by side with")).toContainText("Careful · toy-1");

  // A page elsewhere could point its own name at this machine.
  const statusAs = async (host: string) => (await page.request.get(urls[0], { headers: { host } })).status();
  expect([await statusAs("elsewhere.example"), await statusAs("localhost:3000")]).toEqual([421, 200]);

  expect(readdirSync(join(site.folder, "tmp"))).not.toEqual([]);
  child.kill("SIGINT");
  await closed;
  expect(readdirSync(join(site.folder, "tmp"))).toEqual([]);
  expect(readdirSync(site.folder).sort()).toEqual(["a", "b", "key", "tmp"]);
});

test("view names the line that it cannot read, and leaves nothing behind", async () => {
  site.write("broken", { ...diary("Hasty"), "results.jsonl": '{"task": "a", "answer": "x"}\n{"task": []}\n' });
  const { log, closed } = view("broken");
  expect((await closed)[0]).toBe(2);
  expect(log()).toMatch(/results\.jsonl\D+2/);
  expect(readdirSync(join(site.folder, "tmp"))).toEqual([]);
});

async function viewTwoUnderKey(): Promise<URL[]> {
  const tasks = Array.from({ length: 40 }, (_, at) => ({ task: `t${at}`, episode: `talk-${at % 10}` }));
  const key = tasks.map((task) => ({ ...task, track: "qa", question: `What is in ${task.task}?`, gold: "a kite" }));
  site.write("key", { "key.jsonl": key });
  for (const [system, answer] of Object.entries({ Before: "a drum", After: "a kite" })) {
    site.write(system, {
      "manifest.json": { format: "memboard/1", benchmark: "locomo", system, synthetic: true },
      "results.jsonl": tasks.map(({ task }) => ({ task, answer })),
    });
  }
  const { log } = view("Before", "After", "--key", "key/key.jsonl");
  await expect.poll(log, { timeout: 90_000 }).toContain("Ctrl+C");
  return (log().match(/http:\/\/127\.0\.0\.1:\d+\/runs\/\w+/g) ?? []).map((url) => new URL(url));
}

test("of two runs ticked in the list the older is the reference, but an address keeps its order", async ({ page }) => {
  const [before, after] = await viewTwoUnderKey();
  const reference = page.getByRole("listitem").filter({ has: page.getByText("reference", { exact: true }) });
  await page.goto(`${before.origin}/runs`);
  for (const name of ["After", "Before"]) await page.getByLabel(`Choose ${name}`).check();
  await page.getByRole("button", { name: "Compare selected" }).click();
  await expect(reference).toContainText("Before");
  await page.getByRole("link", { name: "Make reference" }).click();
  await expect(reference).toContainText("After");

  const ids = [after, before].map(({ pathname }) => pathname.replace("/runs/", ""));
  await page.goto(`${before.origin}/compare?runs=${ids}`);
  await expect(reference).toContainText("After");
});

test("a board does not say that it lacks the key which view was given", async ({ page }) => {
  const [{ origin }] = await viewTwoUnderKey();
  await page.goto(`${origin}/boards/locomo/qa`);
  await expect(page.getByRole("main")).toContainText("Local key");
  await expect(page.getByRole("main")).not.toContainText(/no key/i);
  await page.goto(`${origin}/boards/locomo/adversarial`);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/no key/i);
});
