import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { requireWritable, runAside } from "./run.mjs";

/** Only a Node before 22.14 has anything to set up: see lib/local/sqlite.ts. */
export async function setUpSqlite() {
  if (Number(process.versions.napi) >= 10) return;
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
