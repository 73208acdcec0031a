#!/usr/bin/env node
import { existsSync } from "node:fs";

// Whatever is missing or stale is built first. Only a checkout has a lock file.
const command = process.argv[2] ?? "";
const goal = ["serve", "view"].includes(command) ? "site" : command === "report" ? "report" : "cli";
if (existsSync(new URL("../package-lock.json", import.meta.url)))
  (await import("../scripts/prepare.mjs")).prepare(goal);
else (await import("../scripts/installed.mjs")).prepareInstalled(goal);

await import(new URL("../dist/cli.mjs", import.meta.url).href);
