#!/usr/bin/env node
const command = process.argv[2] ?? "";
const isInstalled = new URL("../..", import.meta.url).pathname.endsWith("/node_modules/");

/**
 * Builds whatever is missing or stale.
 * @param {"cli" | "report" | "site"} goal
 */
async function prepare(goal) {
  await (await (isInstalled ? import("../scripts/installed.mjs") : import("../scripts/prepare.mjs"))).prepare(goal);
}

/** The command line, with only what it takes to score files. It starts sooner than the whole. */
async function loadForScoring() {
  (await import("../lib/local/pipeline/engine-flags.mjs")).setEngineFlags();
  return (await import("../scripts/kept-code.mjs")).loadWithKeptCode(`${import.meta.dirname}/../dist/scoring.cjs`);
}

if (command === "--version") {
  // This answer needs nothing built. An installed copy's owner asks for it to finish the set-up, as the manual says.
  if (isInstalled) await prepare("cli");
  const { readFileSync } = process.getBuiltinModule("node:fs");
  console.log(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
} else {
  // The site is normally built once the arguments are accepted, so that a typo costs no build. A bare `serve` has no
  // arguments to get wrong, so its build starts now and overlaps the set-up of SQLite.
  await prepare(command === "serve" && process.argv.length === 3 ? "site" : "cli");
  const scores = ["score", "compare"].includes(command) && !process.argv.some((word) => /^(-h|--help)$/.test(word));
  const { main } = await (scores ? loadForScoring() : import(new URL("../dist/cli.mjs", import.meta.url).href));
  await main(prepare);
}
