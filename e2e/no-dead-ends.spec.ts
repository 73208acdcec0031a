import { expect, type Page, test } from "@playwright/test";
import { diary, EPISODE, errand } from "./support/explorer-runs";
import { PASSWORD, Site } from "./support/site";

test.describe.configure({ mode: "default" });

const site = new Site();
const runs: Record<string, string> = {};
const EMAIL = "admin@example.org";
let page: Page;

/** Two tracks that share their task ids, all failed. */
const twoTracks = {
  "manifest.json": { format: "memboard/1", system: "Two tracks", synthetic: true },
  "results.jsonl": ["1", "2"].flatMap((task) =>
    ["a", "b"].map((track) => ({ task, track, question: `Question ${task}${track}`, gold: "yes", answer: "no" })),
  ),
};
const shell = {
  "manifest.json": { format: "memboard/1", system: "Shell", synthetic: true },
  "results.jsonl": [{ task: "t", episode: "e", reward: 0 }],
  "steps.jsonl": [{ episode: "e", step: 1, messages: [{ role: "user", content: "<returncode>0</returncode>\na  b" }] }],
};

test.beforeAll(async ({ browser }) => {
  await site.start();
  page = await (await browser.newContext()).newPage();
  await site.join(page, EMAIL);
  const token = await site.token(EMAIL);
  for (const [name, files] of Object.entries({ diary: diary("Hasty"), errand, twoTracks, shell }))
    runs[name] = (await site.submit(site.write(name, files), token)).id;
});
test.afterAll(async () => {
  await page.context().close();
  await site.remove();
});

const open = (path: string) => page.goto(`${site.url}${path}`, { waitUntil: "networkidle" });
const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
const pane = (name: string) => page.getByRole("group", { name, exact: true });
const episode = () => `/runs/${runs.diary}/episodes/${encodeURIComponent(EPISODE)}`;

/** Keys work once the page's script has taken over, which the list of keys shows. */
async function keysWork() {
  await expect(async () => {
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible({ timeout: 500 });
  }).toPass({ intervals: [50], timeout: 15_000 });
  await page.keyboard.press("Escape");
}

async function signIn(tab: Page) {
  await tab.waitForLoadState("networkidle");
  await tab.getByLabel("Email").fill(EMAIL);
  await tab.getByLabel("Password").fill(PASSWORD);
  await tab.getByRole("button", { name: "Sign in" }).click();
  await expect(tab.getByRole("link", { name: "Account" })).toBeVisible();
}

test("a note keeps its text through a network cut and an ended session, and is not left unsaved", async () => {
  await open(`/runs/${runs.diary}/tasks/pet%230`);
  const note = page.getByRole("textbox", { name: "Note" });
  await note.fill("The summary dropped it.");
  await page.context().setOffline(true);
  await press("Save note");
  await expect(page.getByText("The server could not be reached")).toBeVisible();
  await page.context().setOffline(false);

  await page.context().clearCookies();
  await press("Save note");
  await expect(page.getByText("You are signed out")).toBeVisible();
  const opened = page.context().waitForEvent("page");
  await page.getByRole("status").getByRole("link", { name: "Sign in" }).click();
  const tab = await opened;
  await signIn(tab);
  await tab.close();
  await expect(note).toHaveValue("The summary dropped it.");
  await press("Save note");
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();

  await note.fill("The summary dropped it, twice.");
  await expect(page.getByText("Saved.", { exact: true })).toBeHidden();
  const questions: string[] = [];
  page.once("dialog", (dialog) => {
    questions.push(dialog.message());
    return dialog.dismiss();
  });
  await page.getByRole("link", { name: "Next failure" }).click();
  expect(questions).toEqual(["Your note is not saved. Leave it?"]);
  await press("Save note");
  await expect(page.getByRole("region", { name: "Task", exact: true })).toContainText("dropped it, twice.");
});

test("an upload that is empty or signed out is refused in words for a browser, and can be sent again", async () => {
  await open("/submit");
  const choose = (text: string) =>
    page
      .getByLabel("Choose files")
      .setInputFiles({ name: "answers.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose("");
  await press("Upload and score");
  await expect(page.getByText("answers.csv is empty.")).toBeVisible();

  await choose("task,answer\nconv-1#0,Lisbon\n");
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await press("Upload and score");
  await expect(page.getByText("You are signed out, so nothing was stored.")).toBeVisible();
  await page.context().addCookies(cookies);
  await press("Upload and score");

  // With no gold and no benchmark, nothing can be graded, so the report asks.
  await page.getByLabel("Which benchmark is this?").selectOption("LoCoMo");
  await press("Score with this benchmark");
  await expect(page.getByLabel("Which benchmark is this?")).toBeHidden();
  await expect(page.getByRole("button", { name: "Fetch LoCoMo's key" })).toBeVisible();
});

test("a revoked token's secret goes, and signing in leads back to the admin page that was asked for", async () => {
  await open("/account");
  await page.getByLabel("Token name").fill("Short-lived");
  await press("Create token");
  await expect(page.getByText("Copy it now")).toBeVisible();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Revoke" }).first().click();
  await expect(page.getByText("Copy it now")).toBeHidden();
  await expect(page.getByText(/mb_\w{30}/)).toBeHidden();

  await page.context().clearCookies();
  await open("/admin/users");
  await signIn(page);
  await expect(page).toHaveURL(/\/admin\/users$/);
});

test("an address with a broken percent sign is not found", async () => {
  for (const path of ["/boards/%E0%A4/qa", "/api/v1/boards/%E0%A4/qa"])
    expect((await fetch(`${site.url}${path}`)).status, path).toBe(404);
});

test("j visits every listed task across tracks, and the breadcrumb returns to the same page of the list", async () => {
  await open(`/runs/${runs.twoTracks}/tasks?status=failed`);
  await page.getByRole("link", { name: "Question 1a" }).click();
  for (const name of ["1b", "2a", "2b"]) {
    await page.getByRole("link", { name: "Next failure" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Question ${name}`);
  }
  await open(`/runs/${runs.twoTracks}/tasks?size=2&page=2`);
  await page.getByRole("link", { name: "Question 2b" }).click();
  await page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link", { name: "Tasks" }).click();
  await expect(page.getByText("3 to 4 of 4")).toBeVisible();
});

test("a filter keeps the keyboard's focus", async () => {
  await open(`/runs/${runs.twoTracks}/tasks`);
  const track = page.getByRole("combobox", { name: "Track" });
  await track.focus();
  await track.selectOption("b");
  await expect(page.getByText("1 to 2 of 2")).toBeVisible();
  await expect(track).toBeFocused();
  await page.getByRole("searchbox").fill("2b");
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 to 1 of 1")).toBeVisible();
  await expect(page.getByRole("searchbox")).toBeFocused();
});

test("the page follows the address through Back, also after a reload", async () => {
  const expectStep = async (step: number) => {
    await expect(page).toHaveURL(new RegExp(`step=${step}`));
    await expect(pane(`Session ${step}`)).toBeVisible();
  };
  await open(`${episode()}?step=1`);
  await keysWork();
  for (const step of [2, 3]) {
    await page.keyboard.press("ArrowRight");
    await expectStep(step);
  }
  await page.reload();
  await keysWork();
  for (const step of [2, 1]) {
    await page.goBack();
    await expectStep(step);
  }
  await page.keyboard.press("ArrowRight");
  await expectStep(2);
  await page.goBack();
  await expectStep(1);
});

test("] goes to the next event of a followed phrase, and a tool's name can be followed", async () => {
  await open(`${episode()}?step=1&follow=Idri`);
  await expect(pane("Following")).toContainText("My brother is called Idris.");
  await keysWork();
  await page.keyboard.press("]");
  await expect(page).toHaveURL(/step=4/);
  await open(`/runs/${runs.errand}/tasks/fix?follow=open_file`);
  await expect(pane("Following").locator("mark")).toHaveText("open_file");
});

test("a shell's output is labelled so and set in a fixed width, and a run with no probes has no Entropy tab", async () => {
  await open(`/runs/${runs.shell}/tasks/t`);
  await expect(pane("Step 1").getByText("output", { exact: true })).toBeVisible();
  await expect(pane("Step 1").getByText("<returncode>")).toHaveCSS("font-family", /mono/i);
  for (const [run, tabs] of [
    [runs.shell, 0],
    [runs.diary, 1],
  ] as const) {
    await open(`/runs/${run}`);
    await expect(page.getByRole("link", { name: "Entropy" })).toHaveCount(tabs);
  }
});

test("on a phone, a task's outcome is in sight in the list and on its page", async () => {
  await page.setViewportSize({ width: 390, height: 700 });
  await open(`/runs/${runs.diary}/tasks`);
  const outcome = page.locator("tbody").getByText("Failed").first();
  await page.locator("tbody tr").first().locator("td").first().scrollIntoViewIfNeeded();
  await expect(outcome).toBeInViewport({ ratio: 1 });
  await open(`/runs/${runs.diary}/tasks/pet%230`);
  await expect(page.getByRole("region", { name: "Task", exact: true }).getByText("Failed").first()).toBeInViewport();
});

test("serve takes --port", async () => {
  const { port } = new URL(site.url);
  expect((await site.cli("serve", "--port", port)).stderr).toContain(`Port ${port} of 127.0.0.1 is in use`);
});

test("the manual shows its pictures, and a task's cause leads to its rules", async () => {
  await open("/docs/walk");
  const widths = await page.locator("article img").evaluateAll((all) => all.map((image) => image.naturalWidth));
  expect(widths).toEqual([2200, 2200, 2200, 2200]);
  await open(`/runs/${runs.twoTracks}/tasks/1?track=a`);
  await press("Cause unknown");
  await page.getByRole("link", { name: "More in the manual" }).click();
  await expect(page.getByRole("heading", { name: "Causes" })).toBeInViewport();
});
