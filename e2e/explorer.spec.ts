import { expect, type Page, test } from "@playwright/test";
import { SignalReply, StepReply, TrailReply } from "@/lib/site/api/episodes";
import { expectWellMade } from "./support/checks";
import { diary, EPISODE, errand, HUGE, LITERAL, long } from "./support/explorer-runs";
import { Site } from "./support/site";

const site = new Site();
const runs: Record<string, string> = {};
const episode = `episodes/${encodeURIComponent(EPISODE)}`;
let token = "";

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  await site.start();
  token = await site.token("owner@example.org");
  const bundles = { hasty: diary("Hasty"), careful: diary("Careful", true), errand, long, secret: diary("Secret") };
  for (const [name, files] of Object.entries(bundles))
    runs[name] = (await site.submit(site.write(name, files), token, ...(name === "secret" ? [] : ["--publish"]))).id;
});
test.afterAll(() => site.remove());

const pane = (page: Page, name: string | RegExp) => page.getByRole("group", { name, exact: true });
const timeline = (page: Page) => page.getByRole("region", { name: "Timeline" });
const summary = (page: Page) => page.getByRole("region", { name: "Task", exact: true });

/** Keys work once the page's script has taken over, which the list of keys shows. */
async function open(page: Page, run: string, path: string) {
  await page.goto(`${site.url}/runs/${runs[run]}/${path}`);
  await expect(async () => {
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [50], timeout: 15_000 });
  await page.keyboard.press("Escape");
}

test("a failure opens at the session that dropped its fact, also without a script", async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`${site.url}/runs/${runs.hasty}/tasks?status=failed`);
  await page.getByRole("link", { name: "What is the parrot called?" }).click();
  await expect(summary(page)).toContainText(
    "“Quill” was told in session 1 and stored, then dropped from memory in session 3.",
  );
  const lost = pane(page, "Memory after session 3").getByRole("listitem").first();
  await expect(lost.getByRole("img", { name: "Removed" })).toBeVisible();
  await expect(lost.locator("mark")).toHaveText("Quill");
  await expect(lost).toHaveAttribute("data-wanted");
  await expect(pane(page, "Retrieved for this question")).toContainText("south greenhouse");
  await expect(timeline(page)).toContainText("MemRM: harmful");
  await expect(page.getByText("nightly")).toBeVisible();
  await expect(page.getByText("the submitter's own record. The server")).toHaveCount(1);
  await page.getByRole("link", { name: "Previous session" }).click();
  await expect(pane(page, "Session 2")).toBeVisible();
  await page.close();
});

test("keys and the axis step, every position is an address, and Back works", async ({ page }) => {
  await open(page, "hasty", "tasks/pet%230");
  await expectWellMade(page);
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/step=2/);
  await expect(pane(page, "Memory after session 2").locator("del")).toHaveText("north");
  await expect(pane(page, "Memory after session 2").locator("ins")).toHaveText("south");
  await expect(timeline(page)).toContainText("0.250 natssubmitter's own figure");
  await page.keyboard.press("m");
  await expect(pane(page, "Memory after session 2").locator("del")).toHaveCount(0);
  await page.keyboard.press("[");
  await expect(page).toHaveURL(/step=1&memory=all/);
  await expect(pane(page, "Session 1")).toContainText(/Unspoken.*hiding a toothache.*weatherdrizzle/);
  await page.goBack();
  await expect(pane(page, "Session 2")).toBeVisible();
  const axis = page.getByRole("slider", { name: "Session" });
  await axis.click({ position: { x: ((await axis.boundingBox())?.width ?? 0) - 9, y: 9 } });
  await expect(page).toHaveURL(/step=4/);
  await page.reload();
  await expect(pane(page, "Session 4")).toContainText("Idris");
});

test("j and k keep to the list's filter and order, and Back returns to the same step", async ({ page }) => {
  await open(page, "hasty", "tasks/pet%230?ability=recall");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("j");
  await expect(page).toHaveURL(/tasks\/50%25\?ability=recall&track=main$/);
  await expect(summary(page)).toContainText(/Cause unknown.*The field \w+ would tell/);
  await expect(page.getByRole("button", { name: "Next failure" })).toBeDisabled();
  await expect(page).toHaveTitle(/^Task 50% /);
  await expectWellMade(page);
  await page.goBack();
  await expect(pane(page, "Session 2")).toBeVisible();

  await open(page, "hasty", "tasks/pet%230?sort=id&order=asc");
  await page.keyboard.press("k");
  await expect(summary(page)).toContainText("“Idris” was told in session 4, and never got into memory.");
});

test("uploaded text appears literally", async ({ page }) => {
  await open(page, "hasty", `${episode}?step=2`);
  for (const name of ["Session 2", "Memory after session 2"])
    expect(await pane(page, name).innerText()).toContain(LITERAL);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
});

test("a probe has a band and coverage, and its tokens show their alternatives", async ({ page }) => {
  await open(page, "hasty", episode);
  // 1.5 ln 2, and a quarter of ln 998 more.
  await expect(timeline(page)).toContainText("1.040 to 2.766 nats75% coverage");
  await expect(timeline(page).locator("[data-band]")).toBeVisible();
  await pane(page, "Session 1").getByRole("button", { name: "parrot" }).hover();
  await expect(pane(page, "Session 1").getByRole("status")).toContainText('" finch" 25.0%');
  await pane(page, "Session 1").getByRole("button", { name: "parrot" }).press("ArrowRight");
  await expect(pane(page, "Session 1").getByRole("status")).toContainText('" fan" 25.0%');
  await expectWellMade(page);
});

test("a phrase or an entry can be searched for and followed", async ({ page }) => {
  await open(page, "hasty", `${episode}?step=2`);
  await page.keyboard.press("/");
  await page.keyboard.type("parrot");
  await expect(pane(page, "Memory after session 2").getByRole("listitem")).toHaveText([/Keeps a parrot/]);
  await page.keyboard.press("Enter");
  const events = pane(page, "Following").getByRole("listitem");
  await expect(events).toHaveText([/Session 1Said/, /Session 1Added/, /Session 3Removed/]);
  await events.last().getByRole("link").click();
  await expect(timeline(page)).toContainText(/Following “parrot”.*lost here/);
  await pane(page, "Memory after session 3").getByRole("link", { name: "job" }).click();
  await expect(events.last()).toHaveText("Session 2EditedWorks in the northsouth greenhouse");
  await expectWellMade(page);
});

test("two runs stand side by side at one step, from one address", async ({ page }) => {
  await open(page, "careful", `${episode}?step=2`);
  await page.getByLabel("Side by side with").selectOption({ label: "Hasty" });
  await expect(pane(page, "Session 2")).toHaveCount(2);
  await expect(page.getByText("The outcomes differ on 1 task")).toBeVisible();
  await page.getByRole("row").nth(1).getByRole("link", { name: "What is the parrot called?" }).click();
  await expect(summary(page)).toContainText(/Careful.*Passed.*Hasty.*Forgotten/);
  await expect(pane(page, "Memory after session 3").getByRole("img", { name: "Removed" })).toHaveCount(1);
  await page.keyboard.press("ArrowRight");
  await expect(pane(page, "Session 4")).toHaveCount(2);
  await expectWellMade(page);
});

test("a trajectory shows its failed check, compaction, screenshot, patch and training signal", async ({ page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await open(page, "errand", "tasks/fix");
  await expect(summary(page)).toContainText("It failed 1 check: test_midnight");
  await expect(page.getByText("dropped 1 entry and kept 1 · 900 → 300 tokens")).toBeVisible();
  await expect(pane(page, "Patch")).toContainText("+hours = 23");
  await expect(timeline(page)).toContainText(/0\.500 with outcome 0\.00.*−1\.000 among 2 trials/);
  await page.getByRole("slider", { name: "α" }).fill("0.5");
  await expect(timeline(page)).toContainText("0.250 with outcome 0.00");
  await page.getByRole("link", { name: /^1 open_file/ }).click();
  await expect(pane(page, "Step 1")).toContainText('open_file {"path":"clock.py"}');
  await expect(page.getByAltText("Screenshot")).toHaveJSProperty("naturalWidth", 1);
  expect(requested.filter((url) => url.includes("elsewhere"))).toEqual([]);
  await expectWellMade(page);
  await page.getByRole("navigation", { name: "Trial" }).getByRole("link", { name: "1" }).click();
  await expect(timeline(page)).toContainText(/1\.250 with outcome 1\.00.*\+1\.000/);
  await expect(pane(page, "Step 1")).toBeVisible();
});

test("500 sessions with 7,000 entries and a 5 MB value stay a small page", async ({ page }) => {
  await open(page, "long", "episodes/long?step=490");
  for (let step = 491; step <= 500; step++) {
    await page.keyboard.press("ArrowRight");
    await expect(pane(page, `Memory after session ${step}`)).toContainText(`Note ${14 * step - 1}.`);
    if (step !== 495) continue;
    expect((await page.locator("main").innerHTML()).length).toBeLessThan(150_000);
    for (const name of ["Session 495", "Memory after session 495"]) {
      const whole = await pane(page, name).getByRole("link", { name: "open the whole text" }).getAttribute("href");
      expect((await (await fetch(site.url + whole)).text()) === HUGE).toBe(true);
    }
  }
  const sessions = page.getByRole("navigation", { name: "Sessions" });
  await expect(sessions.getByRole("link", { name: /^500/ })).toBeInViewport();
  expect(await sessions.getByRole("link").count()).toBeLessThan(40);
  await sessions.getByRole("link", { name: /^500/ }).hover();
  await page.mouse.wheel(0, -1e6);
  await expect(sessions.getByRole("link", { name: /^1\b/ })).toBeInViewport();
  await page.keyboard.press("m");
  await page.getByRole("link", { name: "Later" }).click();
  await expect(pane(page, "Memory after session 500")).toContainText("101 to 200 of 7,000");
});

test("on a slow machine, no press of an arrow key is lost", async ({ page }) => {
  await open(page, "long", "episodes/long?step=1");
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  for (let press = 0; press < 20; press++) await page.keyboard.press("ArrowRight", { delay: 45 });
  await expect(page).toHaveURL(/step=21$/);
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "21");
});

test("a step that cannot be fetched says so, and can be tried again", async ({ page }) => {
  await page.route("**/steps/*", (route) => route.abort());
  await open(page, "hasty", `${episode}?step=3&from=x&alpha=y`);
  await page.keyboard.press("ArrowRight");
  await expect(pane(page, "Session 4")).toContainText("The server could not be reached.");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).first().click();
  await expect(pane(page, "Session 4")).toContainText("Idris");
});

test("replies fit their schemas, and a private run gives none", async ({ page }) => {
  const routes = { "steps/1": StepReply, "trail?follow=Quill": TrailReply, "signal?alpha=1": SignalReply };
  for (const [route, schema] of Object.entries(routes)) {
    const reply = await (await site.api(`/runs/${runs.secret}/${episode}/${route}`, token)).json();
    expect(schema.parse(reply)).toEqual(reply);
  }
  const values = [`${episode}/steps/1/value?path=after`, "tasks/job/value?path=task.gold"];
  for (const path of [...Object.keys(routes).map((route) => `${episode}/${route}`), ...values]) {
    expect((await site.api(`/runs/${runs.secret}/${path}`, token)).status, path).toBe(200);
    expect((await site.api(`/runs/${runs.secret}/${path}`)).status, path).toBe(404);
  }
  for (const path of [
    `api/v1/runs/${runs.hasty}/${episode}/steps/x`,
    `runs/${runs.hasty}/tasks/none`,
    `runs/${runs.hasty}/episodes/none`,
  ])
    expect((await fetch(`${site.url}/${path}`)).status, path).toBe(404);
  await open(page, "hasty", `tasks/job?with=${runs.secret}`);
  await expect(page.getByText("There is nothing to put beside this.")).toBeVisible();
  expect(await page.content()).not.toContain("Secret");
});

test("a note and a corrected cause outlast re-scoring, beside the computed cause", async ({ page }) => {
  const files = diary("Annotated");
  const { id } = await site.submit(site.write("noted", files), token, "--publish", "--benchmark", "diary");
  runs.noted = id;
  await site.join(page, "admin@example.org");
  await open(page, "noted", "tasks/pet%230");
  await page.getByLabel("Note", { exact: true }).fill("just kept?\nSee <session 3>");
  await page.getByLabel("Correct the cause").selectOption("misread");
  await page.getByRole("button", { name: "Save note" }).click();
  const noted = /Forgotten.*computed.*corrects the cause to: Misreadjust kept\?\sSee <session 3>/;
  await expect(summary(page)).toContainText(noted);
  await expectWellMade(page);

  const tracks = [{ id: "main", name: "Diary entries", grader: "exact", metrics: ["score"] }];
  const definition = { id: "diary", name: "Diary", tracks, metrics: [{ id: "score", name: "Score" }] };
  await site.cli("benchmark", "add", `${site.write("definition", { "diary.json": definition })}/diary.json`);
  await site.idle();
  await page.context().clearCookies();
  await page.reload();
  await expect(page.getByText("Diary entries")).toBeVisible();
  await expect(summary(page)).toContainText(noted);
  await expect(page.getByRole("button", { name: "Save note" })).toHaveCount(0);
  await page.goto(`${site.url}/runs/${id}/failures`);
  await expect(page.getByRole("navigation", { name: "Funnel" })).toContainText(/computed causes.*1 correction/);
});
