// node scripts/prepare.mjs STEP
// Brings a checkout up to date as far as STEP, redoing only what is stale. It needs nothing installed.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, runTool } from "./run.mjs";
import { setUpSqlite } from "./sqlite.mjs";
import { contentOf, isFresh, stamp } from "./stamps.mjs";

/**
 * Each step loads its own code, since every command passes through here and most find nothing to do.
 * @type {Record<import("./stamps.mjs").Step, { says: string, make: () => void | Promise<void> }>}
 */
const STEPS = {
  packages: { says: "Installing packages", make: async () => (await import("./packages.mjs")).installForBuild() },
  "test tools": { says: "Installing the test tools", make: async () => (await import("./packages.mjs")).installAll() },
  client: {
    says: "Generating the database client",
    async make() {
      const { PROVIDERS, schemaFor } = await import("./providers.mjs");
      mkdirSync(join(root, "generated"), { recursive: true });
      const schemas = PROVIDERS.map((provider) => {
        const schema = `generated/${provider}.prisma`;
        writeFileSync(join(root, schema), schemaFor(provider, contentOf("prisma/schema.prisma")));
        return schema;
      });
      for (const schema of schemas)
        runTool("prisma", ["generate", "--no-hints", "--schema", schema], { output: "ignore" });
    },
  },
  cli: { says: "Building the command line", make: () => run(process.execPath, ["scripts/build-cli.mjs"]) },
  report: {
    says: "Building the renderer of reports",
    make: () => run(process.execPath, ["scripts/build-cli.mjs", "report"]),
  },
  site: {
    says: "Building the site",
    async make() {
      // Errors still show, on standard error. Standard output is a table of routes, which would bury the sign-up link.
      runTool("next", ["build"], { output: "ignore" });
      (await import("./portable-site.mjs")).makePortable();
    },
  },
};

/** @param {import("./stamps.mjs").Step} step */
async function refresh(step) {
  if (isFresh(step)) return;
  console.error(`${STEPS[step].says}…`);
  await stamp(step, STEPS[step].make);
}

/** @param {string} goal */
export async function build(goal) {
  await refresh("packages");
  for (const step of /** @type {const} */ (["client", "cli", "report", "site"])) {
    await refresh(step);
    if (step === goal) return;
  }
}

/** @param {string} goal one of the steps that build, or `tests` for all of them and the test tools */
export async function prepare(goal) {
  await refresh("packages");
  if (goal === "tests") await refresh("test tools");
  await Promise.all([setUpSqlite(), build(goal)]);
}

if (process.argv[1] === import.meta.filename) {
  const [goal = "site", only] = process.argv.slice(2);
  await (only === "--build-only" ? build(goal) : prepare(goal));
}
