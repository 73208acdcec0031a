import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { expectWellMade } from "./support/checks";
import { openSaved, saveReport } from "./support/saved-report";
import { Site } from "./support/site";

const site = new Site();
const KEY = ["--key", "box/key.jsonl"];
const [FORGETFUL, BASELINE] = ["box/runs/rolling-summary", "box/runs/no-memory"];

test.beforeAll(async () => {
  expect((await site.cli("sandbox", "--out", "box", "--personas", "2")).code).toBe(0);
});
test.afterAll(() => site.remove());

test("the command writes a comparison that is well made, and whose traces open on paper", async ({ browser }) => {
  const written = await site.cli("report", BASELINE, FORGETFUL, ...KEY, "--system", "Mine", "--out", "pair.html");
  expect(written.code, written.stderr).toBe(0);
  const page = await openSaved(browser, join(site.folder, "pair.html"), { javaScriptEnabled: true });
  await expect(page).toHaveTitle(/^Mine against .* \(synthetic\)/);
  await expect(page.getByRole("heading", { name: "Fixed in B" })).toBeVisible();
  const pane = page.getByRole("article").locator("details h2").first();
  await expect(pane).toBeHidden();
  await page.emulateMedia({ media: "print" });
  expect(await pane.evaluate((heading) => heading.checkVisibility())).toBe(true);
  await page.emulateMedia({ media: "screen" });
  await page.getByText("Trace of B").first().click();
  await expectWellMade(page);
});

test("the command refuses to write over a result file", async () => {
  const before = readFileSync(join(site.folder, "box/key.jsonl"), "utf8");
  const refused = await site.cli("report", FORGETFUL, ...KEY, "--out", "box/key.jsonl");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("is not replaced")]);
  expect(readFileSync(join(site.folder, "box/key.jsonl"), "utf8")).toBe(before);
});

test("the task list saves what its filter finds, and the API the tasks that are named", async ({ page, browser }) => {
  await site.start();
  expect((await site.cli("key", "add", "sandbox", "box")).code).toBe(0);
  const token = await site.token("owner@example.org");
  const { id } = await site.submit(join(site.folder, FORGETFUL), token, "--publish");
  const { tasks } = await (await site.api(`/runs/${id}/tasks?cause=forgotten`)).json();
  expect(tasks.length).toBeGreaterThan(1);

  await page.goto(`${site.url}/runs/${id}/tasks?cause=forgotten`);
  await saveReport(page, join(site.folder, "list.html"));
  const saved = await openSaved(browser, join(site.folder, "list.html"));
  await expect(saved.getByRole("article")).toHaveCount(tasks.length);

  const named = tasks.slice(0, 2).map(({ task }) => `task=${encodeURIComponent(task)}`);
  const html = await (await site.api(`/report.html?runs=${id}&${named.join("&")}`)).text();
  expect(html.match(/<article/g)).toHaveLength(2);
  const csv = await (await site.api(`/tasks.csv?runs=${id}&cause=forgotten`)).text();
  expect(csv.split(`\r\n${id},`)).toHaveLength(tasks.length + 1);
});
