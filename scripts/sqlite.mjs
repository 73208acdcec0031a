import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { HAS_CURRENT_DRIVER } from "../lib/local/sqlite-driver.mjs";
import { requireWritable, runAside } from "./run.mjs";

/** Compiles the older SQLite driver, on a Node that cannot load the current one. */
export async function setUpSqlite() {
  if (HAS_CURRENT_DRIVER) return;
  const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
  // Its binary fits one version of Node.
  const done = join(folder, `build/for-node-${process.versions.modules}`);
  if (existsSync(done)) return;
  requireWritable(folder);
  console.error("Setting up SQLite, which needs python3, make and g++ and takes a minute or two.");
  console.error("Node 22.14 and later need no such step.");
  process.env.JOBS ??= "max";
  await runAside("npm", ["run", "install", "--ignore-scripts=false", "--silent"], { cwd: folder, output: "ignore" });
  writeFileSync(done, "");
}
