#!/usr/bin/env node
import { existsSync } from "node:fs";

// Whatever is missing or stale is built first. Only a checkout has a lock file.
const goal = ["serve", "view"].includes(process.argv[2] ?? "") ? "site" : "cli";
if (existsSync(new URL("../package-lock.json", import.meta.url)))
  (await import("../scripts/prepare.mjs")).prepare(goal);
else (await import("../scripts/installed.mjs")).prepareInstalled(goal);

await import(new URL("../dist/cli.mjs", import.meta.url).href);
