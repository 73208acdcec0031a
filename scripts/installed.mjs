// An installed package runs no install scripts, so its first command does whatever is left to do.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { requireWritable, root, run } from "./run.mjs";
import { setUpSqlite } from "./sqlite.mjs";
import { isFresh, stamp } from "./stamps.mjs";

/**
 * Builds in a temporary folder, since the build tools are no dependencies, and Next compiles nothing inside
 * node_modules. They are installed from the lock file. npm packs that only because package.json names it as `main`,
 * which Node ignores.
 */
async function build() {
  requireWritable(root);
  console.error("This copy of Memboard came as source. Building it, once, takes about a minute.");
  const cwd = mkdtempSync(join(tmpdir(), "memboard-build-"));
  process.on("exit", () => rmSync(cwd, { recursive: true, force: true }));
  const built = ["node_modules", "dist", ".next"].map((name) => join(root, name));
  cpSync(root, cwd, { recursive: true, filter: (path) => !built.includes(path) });
  run(process.execPath, ["scripts/prepare.mjs", "site", "--build-only"], { cwd });
  rmSync(join(cwd, ".next/cache"), { recursive: true, force: true });
  /** @param {string} name */
  const bringBack = (name) => () => {
    rmSync(join(root, name), { recursive: true, force: true });
    cpSync(join(cwd, name), join(root, name), { recursive: true, filter: (path) => !path.endsWith(".stamp") });
  };
  await stamp("site", bringBack(".next"));
  await stamp("cli", bringBack("dist"));
  // The report's renderer was copied with the rest of dist, and needs only its stamp.
  await stamp("report", () => {});
  rmSync(cwd, { recursive: true });
}

/** @param {"cli" | "report" | "site"} goal */
export async function prepare(goal) {
  const isBuilt = isFresh("cli") && (goal === "cli" || isFresh("report")) && (goal !== "site" || isFresh("site"));
  await Promise.all([setUpSqlite(), isBuilt || build()]);
}
