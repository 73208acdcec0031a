import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { systemFirefox } from "../../scripts/browser.mjs";
import { diary } from "../support/explorer-runs";
import { locomoDataset, locomoResults } from "../support/fixtures";
import { PASSWORD, Site } from "../support/site";

// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer, over WebDriver BiDi.
test("the main journey works in Firefox: join, add a key, upload, publish, board, task, steps and a note", async () => {
  const browser = await launch({ browser: "firefox", executablePath: systemFirefox() });
  const site = new Site();
  try {
    await site.start();
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));

    const open = (url: string) => page.goto(url, { waitUntil: "networkidle0" });
    const textOf = (selector: string) => page.$eval(selector, (element) => element.textContent).catch(() => "");
    const see = (text: string, selector = "main") => expect.poll(() => textOf(selector)).toContain(text);
    const press = (name: string, tag = "button") => page.locator(`${tag}::-p-text(${JSON.stringify(name)})`).click();
    const choose = async (path: string) => (await page.waitForSelector("input[type=file]")).uploadFile(path);
    const files = site.write("files", { "locomo10.json": locomoDataset, "vendor-memory.json": locomoResults([1, 4]) });

    await open(site.link);
    for (const [name, value] of Object.entries({ name: "admin", email: "admin@example.org", password: PASSWORD }))
      await page.type(`input[name=${name}]`, value);
    await press("Create account");
    await see("Add a key");

    await open(`${site.url}/admin/keys`);
    await page.select('form[aria-label="Add a key"] select', "locomo");
    await choose(join(files, "locomo10.json"));
    await press("Add key");
    await see("Key version 1 of locomo added");

    await open(`${site.url}/submit`);
    await choose(join(files, "vendor-memory.json"));
    await press("Upload and score");
    await see("66.7%");
    const run = await page.evaluate(() => location.href);
    expect((await fetch(run)).status).toBe(404);
    await press("Publish");
    await expect.poll(async () => (await fetch(run)).status).toBe(200);

    await press("See the board", "a");
    await see("vendor-memory", "tbody");
    await page.locator('tbody a[href*="ability="]::-p-text("50.0")').click();
    await see("1 to 2 of 2");
    await press("What did Speaker A sketch on outing number 5?", "a");
    await see("I sketched the ferry", '[role=group][aria-label="Session 5"]');

    const { id } = await site.submit(site.write("diary", diary("Hasty")), await site.token("admin@example.org"));
    await open(`${site.url}/runs/${id}/tasks/pet%230`);
    await see("Quill", '[aria-label="Memory after session 3"]');
    await page.keyboard.press("ArrowLeft");
    await see("south greenhouse", '[aria-label="Memory after session 2"]');
    await expect.poll(() => page.evaluate(() => location.search)).toContain("step=2");
    await page.evaluate(() => history.back());
    await see("A quiet week.", '[aria-label="Session 3"]');
    await page.type("textarea[name=text]", "Dropped too early.");
    await press("Save note");
    await see("Dropped too early.", "[aria-label=Task]");

    await page.setViewport({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    await site.remove();
  }
});
