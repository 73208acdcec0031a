import { pathToFileURL } from "node:url";
import { type Browser, expect, type Page } from "@playwright/test";

/** Clicks the page's button, and keeps the file that it gives. */
export async function saveReport(page: Page, file: string) {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save report" }).click();
  await (await download).saveAs(file);
}

/** Opens a saved report in a browser with no network, and checks that it asks for nothing else. */
export async function openSaved(browser: Browser, file: string, { javaScriptEnabled = false } = {}) {
  const page = await (await browser.newContext({ offline: true, javaScriptEnabled })).newPage();
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  expect(requested.filter((url) => !url.startsWith("data:"))).toEqual([page.url()]);
  return page;
}
