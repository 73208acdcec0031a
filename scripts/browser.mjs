import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runTool } from "./run.mjs";

/** @param {string[]} names */
function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser that tests drive. If there is none, Playwright uses its own. */
export function systemBrowser() {
  return process.env.MEMBOARD_BROWSER ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
}

/** Debian's Chromium where that can be installed without asking, and Playwright's own elsewhere. */
export function installBrowser() {
  if (systemBrowser()) return;
  if (process.getuid?.() === 0 && onPath(["apt-get"])) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"]);
  } else {
    runTool("playwright", ["install", "chromium"]);
  }
}

/** Debian's Firefox, which is installed if it is missing. */
export function systemFirefox() {
  if (!onPath(["firefox-esr"])) {
    /** @param {string[]} args */
    const apt = (args) => (process.getuid?.() === 0 ? run("apt-get", args) : run("sudo", ["apt-get", ...args]));
    apt(["update", "-qq"]);
    apt(["install", "-y", "-qq", "--no-install-recommends", "firefox-esr"]);
  }
  return onPath(["firefox-esr"]);
}
