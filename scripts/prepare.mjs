// node scripts/prepare.mjs STEP
// Brings a checkout up to date as far as STEP, redoing only what is stale. It needs nothing installed.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makePortable } from "./portable-site.mjs";
import { PROVIDERS, schemaFor } from "./providers.mjs";
import { root, run, runTool } from "./run.mjs";
import { setUpSqlite } from "./sqlite.mjs";
import { contentOf, isFresh, stamp } from "./stamps.mjs";

/** @type {{ name: import("./stamps.mjs").Step, says: string, make: () => void }[]} */
const STEPS = [
  {
    name: "packages",
    says: "Installing packages",
    make() {
      run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
      setUpSqlite();
    },
  },
  {
    name: "client",
    says: "Generating the database client",
    make() {
      mkdirSync(join(root, "generated"), { recursive: true });
      for (const provider of PROVIDERS) {
        const schema = `generated/${provider}.prisma`;
        writeFileSync(join(root, schema), schemaFor(provider, contentOf("prisma/schema.prisma")));
        runTool("prisma", ["generate", "--no-hints", "--schema", schema]);
      }
    },
  },
  { name: "cli", says: "Building the command line", make: () => run(process.execPath, ["scripts/build-cli.mjs"]) },
  {
    name: "report",
    says: "Building the renderer of reports",
    make: () => run(process.execPath, ["scripts/build-cli.mjs", "report"]),
  },
  {
    name: "site",
    says: "Building the site",
    make() {
      runTool("next", ["build"]);
      makePortable(join(root, ".next"));
    },
  },
];

/**
 * @param {string} goal
 * @param {string} [done] a step that has been done some other way
 */
export function prepare(goal, done) {
  for (const { name, says, make } of STEPS) {
    if (name !== done && !isFresh(name)) {
      console.error(`${says}…`);
      stamp(name, make);
    }
    if (name === goal) return;
  }
}

if (process.argv[1] === import.meta.filename) prepare(process.argv[2] ?? "site", process.argv[3]);
