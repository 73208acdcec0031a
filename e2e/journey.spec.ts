import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { hasEngines, newEngines } from "../lib/testing/engines";
import { expectWellMade } from "./support/checks";
import { examplesOf } from "./support/docs";
import { amemgymRun, locomoDataset, locomoResults } from "./support/fixtures";
import { Site } from "./support/site";

test.describe.configure({ mode: "serial" });

const site = new Site({ MEMBOARD_SANDBOX: "on" });
/** Under `.ci/run` the same journey is walked on PostgreSQL and S3, beside a second web process and two workers. */
const others: Site[] = [];
let page: Page;

test.beforeAll(async ({ browser }) => {
  if (hasEngines) {
    Object.assign(site.settings, await newEngines(), { MEMBOARD_WORKER: "off" });
    for (const command of ["serve", "worker", "worker"] as const)
      others.push(await new Site(site.settings).start(command));
  }
  await site.start();
  page = await (await browser.newContext()).newPage();
});
test.afterAll(async () => {
  await page.context().close();
  await Promise.all([site, ...others].map((machine) => machine.remove()));
});

async function upload(picker: "Choose files" | "Choose a folder", path: string) {
  await page.goto(`${site.url}/submit`, { waitUntil: "networkidle" });
  await page.getByLabel(picker).setInputFiles(path);
  await page.getByRole("button", { name: "Upload and score" }).click();
  await page.waitForURL(/\/runs\//);
}

test("the printed link makes the first admin, once", async () => {
  await site.join(page, "admin@example.org");
  await expect(page).toHaveURL(/\/admin\/keys/);
  await page.goto(site.link);
  await expect(page.getByText("This invitation is used")).toBeVisible();
});

test("a key, a dropped file, its report, the board, its failures and one task", async () => {
  const folder = site.write("locomo", { "locomo10.json": locomoDataset });
  await page.goto(`${site.url}/admin/keys`, { waitUntil: "networkidle" });
  await page.getByRole("form", { name: "Add a key" }).getByLabel("Benchmark").selectOption("LoCoMo");
  await page.getByLabel("Key file").setInputFiles(join(folder, "locomo10.json"));
  await page.getByRole("button", { name: "Add key" }).click();
  await expect(page.getByText("Key version 1 of locomo added, with tasks in qa (12).")).toBeVisible();

  await page.goto(`${site.url}/submit`, { waitUntil: "networkidle" });
  await expectWellMade(page);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "vendor-memory.json"));
      return transfer;
    },
    JSON.stringify(locomoResults([1, 4])),
  );
  await page.getByRole("group", { name: "Files to upload" }).dispatchEvent("drop", { dataTransfer });
  await page.getByRole("button", { name: "Upload and score" }).click();

  await expect(page.getByRole("row", { name: /^F1/ })).toContainText("66.7%");
  await expect(page.getByRole("columnheader", { name: "Metric rescored" })).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("vendor-memory");
  await expectWellMade(page);
  const run = page.url();
  expect((await fetch(run)).status).toBe(404);
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("published", { exact: true })).toBeVisible();
  expect((await fetch(run)).status).toBe(200);

  await page.getByRole("link", { name: "See the board" }).click();
  await page
    .getByRole("row", { name: /vendor-memory/ })
    .getByRole("link", { name: /50\.0/ })
    .click();
  await expect(page.getByText("1 to 2 of 2")).toBeVisible();
  await expect(page.getByRole("cell", { name: "A <b>windmill</b>" })).toHaveCount(2);
  await expectWellMade(page);
  await page.getByRole("link", { name: "What did Speaker A sketch on outing number 5?" }).click();
  await expect(page.getByRole("group", { name: "Session 5", exact: true })).toContainText("I sketched the ferry");
});

test("the task list is filtered, sorted and paged on the server, and saved as CSV", async () => {
  await page.goto(`${page.url().split("/tasks")[0]}/tasks?size=5`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "Next", exact: true }).click();
  await expect(page.getByText("6 to 10 of 12")).toBeVisible();
  await page.getByRole("link", { name: "F1 %" }).click();
  await expect(page.locator("tbody tr").first()).toContainText("Failed");
  await page.getByRole("searchbox").fill("glasshouse");
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 to 2 of 2")).toBeVisible();
  const csv = await page.request.get(
    `${site.url}${await page.getByRole("link", { name: "Download as CSV" }).getAttribute("href")}`,
  );
  expect(
    (await csv.text())
      .trim()
      .split("\r\n")
      .map((line) => line.split(",")[0]),
  ).toEqual(["task", "conv-1#3", "conv-2#3"]);
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("");
});

test("an AMemGym folder is stepped through, period by period", async () => {
  await upload("Choose a folder", site.write("amemgym", amemgymRun()));
  await expect(page.getByRole("row", { name: /^Accuracy 50\.0%/ })).toBeVisible();
  await page.getByRole("link", { name: "Failures" }).click();
  await expect(page.getByRole("link", { name: /^Never stored 1/ })).toBeVisible();
  await page.getByRole("link", { name: "Episodes" }).click();
  await expect(page.getByRole("link", { name: "user-1" })).toBeVisible();
  await expectWellMade(page);
  await page.getByRole("link", { name: "user-1" }).click();
  const memory = page.getByRole("group", { name: /^Memory after/ });
  await expect(memory).toContainText("Lives in an inland town");
  await expect(memory).not.toContainText("rowing");
  await page.getByRole("link", { name: /^Next (session|step|period)/ }).click();
  await expect(memory).toContainText("Has taken up rowing");
});

test("bad input names its file, line and remedy, and the upload is kept", async () => {
  const { files } = examplesOf("docs/bundle.md");
  const broken = site.write("broken", {
    ...files,
    "results.jsonl": `${files["results.jsonl"]}{"task": "q3", "verdict": 7}\n`,
  });
  await upload("Choose a folder", broken);
  await expect(page.getByText(/results\.jsonl, line 3: "verdict" is 7 .* Correct it/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Score again" })).toBeVisible();
  await expectWellMade(page);
  const token = await site.token("admin@example.org");
  expect((await site.submit(site.write("whole", files), token)).tracks[0].metrics.score.value).toBe(0.5);
});

test("a table with unclear columns shows its first rows and asks", async () => {
  await upload(
    "Choose files",
    join(site.write("table", { "mine.csv": "nr;meins;soll\n1;=1+1;2\n2;Oslo;Oslo\n" }), "mine.csv"),
  );
  await expect(page.getByRole("cell", { name: "=1+1" })).toBeVisible();
  await expectWellMade(page);
  await page.getByLabel("Task id").selectOption("nr");
  await page.getByLabel(/^Answer/).selectOption("meins");
  await page.getByLabel("Gold answer").selectOption("soll");
  await page.getByRole("button", { name: "Score with these columns" }).click();
  await expect(page.getByRole("row", { name: /^Score/ })).toContainText("50.0%");
  const csv = await page.request.get(`${page.url().replace("/runs/", "/api/v1/runs/")}/tasks.csv`);
  expect(await csv.text()).toContain(",'=1+1,");

  // A wrong choice can be put right later, and the report shows which is in force.
  await page.getByRole("link", { name: "Change how it was read" }).click();
  await page.getByLabel(/^Answer/).selectOption("soll");
  await page.getByLabel("Gold answer").selectOption("nr");
  await page.getByRole("button", { name: "Read again" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expect(page.getByLabel(/^Answer/)).toHaveValue("soll");
  await page.goto(page.url().replace(/\/settings.*/, ""));
  await expect(page.getByText("soll (declared)")).toBeVisible();
  await expect(page.getByRole("row", { name: /^Score/ })).toContainText(/(?<!\d)0\.0%/);
  await expect(page.getByText("nr (declared)")).toHaveCount(2);
});

test("each paper's card leads to a synthetic trace with its entropy curve", async () => {
  await site.idle();
  await expect
    .poll(async () => (await (await site.api("/boards/sandbox/multi-hop")).json()).rows.length, { timeout: 60_000 })
    .toBe(9);
  for (const [link, cause] of [
    [/compaction/, "Forgotten"],
    [/stale/, "Stale"],
    [/real model's entropy/, "Forgotten"],
  ] as const) {
    await page.goto(site.url);
    await page.getByRole("link", { name: link }).click();
    await expect(page.getByRole("region", { name: "Task", exact: true })).toContainText(cause);
    await expect(page.getByRole("region", { name: "Timeline" })).toContainText("nats");
    await expect(page.getByRole("button", { name: "synthetic" }).first()).toBeVisible();
  }
  const timeline = page.getByRole("region", { name: "Timeline" });
  const entropy = async () => Number((await timeline.innerText()).match(/([\d.]+) to [\d.]+ nats/)[1]);
  const afterLoss = await entropy();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(entropy).toBeLessThan(afterLoss - 0.1);
  await page.getByRole("link", { name: "Recursive summary" }).first().click();
  await page.getByRole("link", { name: "Failures" }).click();
  await expect(page.getByText("Facts still in memory")).toBeVisible();
  await expectWellMade(page);
  await page.goto(site.url);
  await expectWellMade(page);
});

test("the samples score in one click, and an inflated claim blocks a rank until the server's figure is accepted", async () => {
  await page.goto(`${site.url}/submit`);
  await page.getByRole("button", { name: "A clean run" }).click();
  await expect(page.getByText("✓ agrees")).toHaveCount(2);
  await page.goto(`${site.url}/submit`);
  await page.getByRole("button", { name: "An inflated claim" }).click();
  await expect(page.getByText("✗ differs")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "No rank" })).toHaveCount(1);
  await page.getByRole("button", { name: "Accept the server's figures" }).click();
  await expect(page.getByText("The owner accepted that figure.")).toBeVisible();
  await expect(page.getByRole("button", { name: "No rank" })).toHaveCount(0);
});

test("the sandbox's sweep comes last in the list of runs", async () => {
  const { runs } = await (await site.api("/runs")).json();
  expect(runs.slice(-6).map(({ system }) => system)).toEqual(Array(6).fill("Budgeted notes"));
});

test("sandbox runs that an admin removes stay gone after a restart", async () => {
  await page.goto(`${site.url}/admin/benchmarks`, { waitUntil: "networkidle" });
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Remove them for good" }).click();
  await expect(page.getByText("Sandbox runs")).toBeHidden();
  await site.stop();
  await site.start();
  expect(site.link).toBe("");
  await page.goto(site.url);
  await expect(page.getByRole("link", { name: "vendor-memory" })).toBeVisible();
  await page.waitForTimeout(3000);
  await site.idle();
  expect((await (await site.api("/boards/sandbox/multi-hop")).json()).rows).toEqual([]);
});

test("a slow page shows a bar until it has arrived", async () => {
  await page.goto(site.url, { waitUntil: "networkidle" });
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/abilities?*", (route) => held.then(() => route.continue()));
  await page.getByRole("link", { name: "Abilities" }).click();
  await expect(page.getByRole("progressbar", { name: "Loading" })).toBeVisible();
  release();
  await expect(page.getByRole("progressbar", { name: "Loading" })).toBeHidden();
});

test("a link opens its page without a reload, or in a new tab with a modifier key", async () => {
  await page.goto(site.url, { waitUntil: "networkidle" });
  const loadedAt = () => page.evaluate(() => performance.timeOrigin);
  const first = await loadedAt();
  const link = page.getByRole("navigation", { name: "Site" }).getByRole("link", { name: "Runs" });
  const [tab] = await Promise.all([page.context().waitForEvent("page"), link.click({ modifiers: ["ControlOrMeta"] })]);
  await tab.close();
  await expect(page).toHaveURL(`${site.url}/`);
  await link.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Runs");
  expect(await loadedAt()).toBe(first);
});

test("a proxy's refusal of a large upload is put in words", async () => {
  await page.route("**/api/v1/runs?*", (route) => route.fulfill({ status: 413, body: "<html>Too Large</html>" }));
  await page.goto(`${site.url}/submit`, { waitUntil: "networkidle" });
  await page.getByLabel("Choose files").setInputFiles(join(site.write("large", { "run.json": [] }), "run.json"));
  await page.getByRole("button", { name: "Upload and score" }).click();
  await expect(page.getByText(/proxy/i)).toBeVisible();
});
