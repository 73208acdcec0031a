#!/usr/bin/env node
import { existsSync } from "node:fs";

// In a checkout, whatever is missing or stale is built first. An installed package has no lock file, and comes built.
if (existsSync(new URL("../package-lock.json", import.meta.url))) {
  const { prepare } = await import("../scripts/prepare.mjs");
  prepare(["serve", "view"].includes(process.argv[2] ?? "") ? "site" : "cli");
}
await import(new URL("../dist/cli.mjs", import.meta.url).href);
