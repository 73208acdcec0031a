import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runTool } from "./run.mjs";

/** Ubuntu's Chromium package holds only a script that asks for a snap, so a program must answer to count. */
const answers = (/** @type {string} */ path) => existsSync(path) && spawnSync(path, ["--version"]).status === 0;

const isDebian = () => existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

/** @param {string[]} names */
function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(answers);
}

/** The headless shell is preferred: it is quicker, with no windows, tabs or toolbars to set up for each test. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The browser that tests drive. If there is none, Playwright uses its own. */
export function systemBrowser() {
  const found = process.env.MEMBOARD_BROWSER ?? onPath(BROWSERS);
  // The processes that this one starts need not ask again.
  if (found) process.env.MEMBOARD_BROWSER = found;
  return found;
}

/** Debian's Chromium where that can be installed without asking, and Playwright's own elsewhere. */
export function installBrowser() {
  if (systemBrowser()) return;
  const isRoot = process.getuid?.() === 0;
  if (isRoot && isDebian()) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"]);
  } else {
    runTool("playwright", ["install", ...(isRoot && onPath(["apt-get"]) ? ["--with-deps"] : []), "chromium"]);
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
