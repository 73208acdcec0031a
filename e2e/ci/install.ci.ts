import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { HAS_CURRENT_DRIVER } from "../../lib/local/sqlite-driver.mjs";
import { quizRun } from "../../lib/testing/quiz";
import { answers, QuizSite } from "../support/quiz-site";

const OLDER_SQLITE = "node_modules/better-sqlite3/build";
const compiles = !HAS_CURRENT_DRIVER;
const home = new QuizSite();
test.afterAll(() => home.remove());

// A user's shell has none of the settings that npm hands down from this checkout's .npmrc.
const { npm_config_ignore_scripts: _, npm_config_local_prefix: __, ...env } = process.env;
const run = (cwd: string, command: string, ...args: string[]) =>
  promisify(execFile)(command, args, {
    cwd,
    env: { ...env, npm_config_build_from_source: "true" },
    maxBuffer: 1 << 28,
  });

async function install(name: string, source: string) {
  const folder = join(home.folder, name);
  mkdirSync(folder);
  await run(folder, "npm", "install", "--prefix", ".", "--ignore-scripts", source);
  for (const tool of ["prisma", "next", "esbuild"]) expect(existsSync(join(folder, "node_modules", tool))).toBe(false);
  return folder;
}

/** Returns what the first command said about setting itself up. */
async function expectWorking(folder: string, page) {
  const bundle = home.write("run", quizRun("Installed", 7));
  const site = new QuizSite({}, join(folder, "node_modules/.bin/memboard"));
  try {
    const { stderr } = await run(folder, "npx", "--no-install", "memboard", "--version");
    const megabytes = Number.parseInt((await run(folder, "du", "-sm", "node_modules")).stdout, 10);
    console.log(`The installed package takes ${megabytes} MB.`);
    expect(megabytes).toBeLessThan(300);
    await site.addQuiz();
    const flags = ["--benchmark", "quiz/quiz.json", "--key", "quiz/key.jsonl", "--json"];
    expect(JSON.parse((await site.cli("score", bundle, ...flags)).stdout).tracks[0].metrics.score.value).toBe(0.7);
    expect(
      (await site.cli("report", bundle, ...flags.filter((flag) => flag !== "--json"), "--out", "report.html")).code,
    ).toBe(0);
    await site.start();
    const id = await site.accepted(answers(4), "Served");
    expect(await site.outcome(id)).toBe(0.4);
    await site.join(page, "admin@example.org");
    await page.goto(`${site.url}/runs/${id}`);
    await expect(page.getByRole("heading", { name: "Served" })).toBeVisible();
    await expect(page.locator("body")).toHaveCSS("font-family", /Inter/);
    return stderr;
  } finally {
    await site.remove();
  }
}

test("the tarball installs in an empty folder, and needs no build", async ({ page }) => {
  await run(".", "npm", "pack", "--pack-destination", home.folder);
  const [tarball] = readdirSync(home.folder).filter((name) => name.endsWith(".tgz"));
  const said = await expectWorking(await install("from-tarball", join(home.folder, tarball)), page);
  expect(said.includes("Setting up SQLite")).toBe(compiles);
  expect(said).not.toContain("Building");
});

test("a git URL installs in an empty folder, builds itself, and runs without the engines for several machines", async ({
  page,
}) => {
  const folder = await install("from-git", `git+file://${resolve(".")}`);
  // The other test compiles SQLite, which need not be done twice.
  if (compiles) cpSync(OLDER_SQLITE, join(folder, OLDER_SQLITE), { recursive: true });
  // Its build installs the versions in this file, and no others.
  expect(existsSync(join(folder, "node_modules/memboard/package-lock.json"))).toBe(true);
  // A site on one machine loads none of these.
  for (const name of ["pg", "pg-boss", "pino", "@aws-sdk", "@prisma/adapter-pg"])
    rmSync(join(folder, "node_modules", name), { recursive: true });
  expect(await expectWorking(folder, page)).toContain("Building");
});
