import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { requireWritable, run } from "./run.mjs";

/** Only a Node before 22.14 has anything to set up: see lib/local/sqlite.ts. */
export function setUpSqlite() {
  if (Number(process.versions.napi) >= 10) return;
  const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3-12/package.json"));
  if (existsSync(join(folder, "build/Release/better_sqlite3.node"))) return;
  requireWritable(folder);
  console.error("Setting up SQLite, which may compile for a minute or two. Node 22.14 and later need no such step.");
  run("npm", ["run", "install", "--ignore-scripts=false"], { cwd: folder });
}
