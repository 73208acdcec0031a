#!/usr/bin/env node
// Whatever is missing or stale is built first.
const command = process.argv[2] ?? "";
const isInstalled = new URL("../..", import.meta.url).pathname.endsWith("/node_modules/");
const { prepare } = await (isInstalled ? import("../scripts/installed.mjs") : import("../scripts/prepare.mjs"));
// The site is normally built once the arguments are accepted, so that a typo costs no build. A bare `serve` has no
// arguments to get wrong, so its build starts now and overlaps the set-up of SQLite.
await prepare(command === "serve" && process.argv.length === 3 ? "site" : "cli");

// Loading the commands and their schemas takes longer than all that comes before, and this answer needs none of them.
if (command === "--version") {
  const { contentOf } = await import("../scripts/stamps.mjs");
  console.log(JSON.parse(contentOf("package.json")).version);
} else await (await import(new URL("../dist/cli.mjs", import.meta.url).href)).main(prepare);
