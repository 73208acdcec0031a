// Retakes the manual's pictures, by following docs/walk.md on the sandbox's synthetic runs.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { installBrowser, systemBrowser } from "./browser.mjs";
import { prepare } from "./prepare.mjs";
import { root, run } from "./run.mjs";

await prepare("tests");
installBrowser();
// Imported only now, since in a fresh clone `prepare` has just installed Playwright.
const { chromium } = await import("@playwright/test");

const cli = join(root, "bin/memboard.mjs");
const cwd = mkdtempSync(join(tmpdir(), "memboard-pictures-"));
run(process.execPath, [cli, "sandbox", "--out", "sweep", "--sweep"], { cwd });
const paths = ["sweep/runs/budget-60-seed-1", "sweep/runs/budget-240-seed-1"];
const viewer = spawn(process.execPath, [cli, "view", ...paths, "--key", "sweep"], {
  cwd,
  stdio: ["ignore", "pipe", 2],
});
process.on("exit", () => {
  viewer.kill();
  rmSync(cwd, { recursive: true });
});

/** @type {string[]} */
const runPages = [];
for await (const line of createInterface(/** @type {import("node:stream").Readable} */ (viewer.stdout))) {
  if (runPages.push(line.slice(line.indexOf("http"))) === paths.length) break;
}
const [before, after] = runPages.map((address) => address.split("/").at(-1));

const browser = await chromium.launch({ executablePath: systemBrowser() });
const viewport = { width: 1100, height: 860 };
const page = await browser.newPage({ baseURL: runPages[0], viewport, deviceScaleFactor: 2, reducedMotion: "reduce" });
const MARGIN = 8;

/**
 * Saves the band of the page that runs from the top of `first` to the end of `last`.
 * @param {string} name
 * @param {import("@playwright/test").Locator} first
 * @param {import("@playwright/test").Locator} last
 */
async function take(name, first, last) {
  await page.waitForLoadState("networkidle");
  const [top, end] = [await first.boundingBox(), await last.boundingBox()];
  if (!top || !end) throw new Error(`${page.url()} no longer shows what the picture "${name}" is of.`);
  const clip = { x: 0, y: top.y - MARGIN, width: viewport.width, height: end.y + end.height - top.y + 2 * MARGIN };
  await page.screenshot({ path: join(root, `docs/images/${name}.webp`), quality: 55, fullPage: true, clip });
}

await page.goto(`/runs/${before}/failures`);
await take(
  "funnel",
  page.getByRole("main").getByRole("link").first(),
  page.getByRole("navigation", { name: "Funnel" }),
);
await page.goto(`/runs/${before}/tasks/ada-1-q29`);
await take("explorer", page.getByRole("link", { name: "Next failure" }), page.getByText("Ada spends free time").last());
await page.goto(`/compare?runs=${before},${after}`);
await take("difference", page.getByRole("table").first(), page.getByRole("table").first());
await take("moves", page.getByRole("heading", { name: "Where the tasks went" }), page.getByRole("table").nth(1));
await browser.close();
process.exit();
