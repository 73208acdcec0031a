// An installed package runs no install scripts, so its first command does whatever is left to do.
import { accessSync, constants, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { SQLITE_NOTICE } from "./prepare.mjs";
import { root, run } from "./run.mjs";
import { isFresh, stamp } from "./stamps.mjs";

/** @param {string} folder */
function requireWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    console.error(`error: Memboard must finish its set-up in ${folder}. Run \`memboard --version\` once as its owner.`);
    process.exit(2);
  }
}

function setUpSqlite() {
  const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
  if (existsSync(join(folder, "build/Release/better_sqlite3.node"))) return;
  requireWritable(folder);
  console.error(SQLITE_NOTICE);
  run("npm", ["run", "install", "--ignore-scripts=false"], { cwd: folder });
}

/** In a folder of its own, since the build tools are no dependencies, and Next compiles nothing inside node_modules. */
function build() {
  requireWritable(root);
  console.error("This copy of Memboard came as source. Building it, once, takes a minute or two.");
  const cwd = mkdtempSync(join(tmpdir(), "memboard-build-"));
  process.on("exit", () => rmSync(cwd, { recursive: true, force: true }));
  const built = ["node_modules", "dist", ".next"].map((name) => join(root, name));
  cpSync(root, cwd, { recursive: true, filter: (path) => !built.includes(path) });
  run("npm", ["install", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], { cwd });
  run(process.execPath, ["scripts/prepare.mjs", "site", "packages"], { cwd });
  rmSync(join(cwd, ".next/cache"), { recursive: true, force: true });
  /** @param {string} name */
  const bringBack = (name) => () => {
    rmSync(join(root, name), { recursive: true, force: true });
    cpSync(join(cwd, name), join(root, name), { recursive: true, filter: (path) => !path.endsWith(".stamp") });
  };
  stamp("site", bringBack(".next"));
  stamp("cli", bringBack("dist"));
  // It came back with the rest of dist.
  stamp("report", () => {});
  rmSync(cwd, { recursive: true });
}

/** @param {"cli" | "report" | "site"} goal */
export function prepareInstalled(goal) {
  setUpSqlite();
  if (!isFresh("cli") || (goal !== "cli" && !isFresh("report")) || (goal === "site" && !isFresh("site"))) build();
}
