import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { expectWellMade } from "./support/checks";
import { openSaved, saveReport } from "./support/saved-report";
import { Site } from "./support/site";

const site = new Site();

test.beforeAll(() => site.start());
test.afterAll(() => site.remove());

test("upload a sweep, find the best setting, see which failures it mended, open one, and save the report", async ({
  page,
  browser,
}) => {
  await site.join(page, "owner@example.org");
  const sandbox = join(site.folder, "sweep");
  expect((await site.cli("sandbox", "--out", sandbox, "--sweep")).code).toBe(0);
  expect((await site.cli("key", "add", "sandbox", sandbox)).code).toBe(0);
  const uploaded = await site.submit(join(sandbox, "runs"), await site.token("owner@example.org"));

  await page.goto(`${site.url}/runs/${uploaded.id}`);
  await page.getByRole("link", { name: "Rank and plot them all" }).click();
  await expect(page.getByText("Budgeted notes · budget=240 is the best of 3 settings")).toBeVisible();
  const rows = page.getByRole("table").locator("tbody tr");
  await expect(rows).toHaveCount(3);
  await expect(rows.first()).toContainText("private");
  await expect(page.getByRole("figure")).toContainText("Score against budget");
  await expectWellMade(page);

  await page.getByRole("combobox", { name: "Seeds" }).selectOption("apart");
  await expect(rows).toHaveCount(6);
  await page.getByRole("combobox", { name: "Plot" }).selectOption({ label: "Share kept" });
  await expect(page.getByRole("figure")).toContainText("Share kept against budget");
  await page.reload();
  await expect(page.getByRole("figure")).toContainText(/Share kept against budget.*seed=1.*seed=2/);
  await page.getByRole("link", { name: "Entropy curves" }).click();
  await expect(page.getByRole("figure").getByRole("listitem")).toHaveCount(6);

  const stranger = await browser.newPage();
  await stranger.goto(page.url());
  await expect(stranger.getByText("1 run is left out")).toBeVisible();
  await expect(stranger.getByText("Budgeted notes")).toBeHidden();
  await stranger.close();

  await page.getByRole("combobox", { name: "Seeds" }).selectOption("");
  await page.getByRole("link", { name: "Compare Budgeted notes · budget=60", exact: true }).click();
  await expect(page.getByText("Changed in B:").locator("..")).toHaveText("Changed in B:budget 60 → 240");
  await page.getByRole("link", { name: /^Fixed \(\d+\)/ }).click();
  await page.waitForURL(/change=fixed/);
  const mended = page
    .getByRole("region", { name: "The tasks that moved" })
    .getByRole("row")
    .filter({ hasText: "Forgotten" })
    .first();
  await expect(mended.getByRole("img", { name: "right" })).toBeVisible();
  const question = await mended.getByRole("link").innerText();
  await mended.getByRole("link").click();
  await expect(page.getByRole("heading", { name: question })).toBeVisible();
  await expect(page.getByText(/Forgotten/).first()).toBeVisible();

  await page.goBack();
  await page.waitForURL(/change=fixed/);
  const fixed = (await page.getByRole("link", { name: /^Fixed \(\d+\)/ }).innerText()).match(/\d+/)?.[0];
  const file = join(site.folder, "report.html");
  await saveReport(page, file);
  await site.stop();
  const saved = await openSaved(browser, file);
  await expect(saved.getByText("Changed in B:").locator("..")).toHaveText("Changed in B:budget 60 → 240");
  await expect(saved.getByRole("figure", { name: "Funnel of B" }).first()).toBeVisible();
  const examples = saved.locator("section", { has: saved.getByRole("heading", { name: "Fixed in B" }) });
  await expect(examples).toContainText(`3 of ${fixed} tasks`);
  const example = examples.getByRole("article").filter({ hasText: "Forgotten" }).first();
  await example.getByText("Trace of A").click();
  await expect(example.getByRole("group", { name: /^Memory after session/ }).first()).toBeVisible();
});
