#!/usr/bin/env node
// Whatever is missing or stale is built first.
const command = process.argv[2] ?? "";
const goal = ["serve", "view"].includes(command) ? "site" : command === "report" ? "report" : "cli";
const isInstalled = new URL("../..", import.meta.url).pathname.endsWith("/node_modules/");
await (await (isInstalled ? import("../scripts/installed.mjs") : import("../scripts/prepare.mjs"))).prepare(goal);

// Loading the commands and their schemas takes longer than all that comes before, and this answer needs none of them.
if (command === "--version") {
  const { contentOf } = await import("../scripts/stamps.mjs");
  console.log(JSON.parse(contentOf("package.json")).version);
} else await import(new URL("../dist/cli.mjs", import.meta.url).href);
