// node scripts/prepare.mjs STEP
// Brings a checkout up to date as far as STEP, redoing only what is stale. It needs nothing installed.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, run, runTool } from "./run.mjs";

/** @type {{ name: string, says: string, inputs: () => string[], stamp: string, make: () => void }[]} */
const STEPS = [
  {
    name: "packages",
    says: "Installing packages",
    inputs: () => [process.versions.modules, contentOf("package-lock.json")],
    stamp: "node_modules/.memboard-stamp",
    make() {
      run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
      console.error("Setting up SQLite. Where no prebuilt binary can be fetched, it compiles for a minute or two.");
      run("npm", ["rebuild", "better-sqlite3", "--ignore-scripts=false"]);
    },
  },
  {
    name: "client",
    says: "Generating the database client",
    inputs: () => [contentOf("prisma/schema.prisma"), contentOf("package-lock.json")],
    stamp: "generated/.stamp",
    make: () => runTool("prisma", ["generate", "--no-hints", "--schema", "prisma/schema.prisma"]),
  },
  {
    name: "cli",
    says: "Building the command line",
    inputs: () => listing(["lib", "generated/.stamp", "package.json", "scripts/build-cli.mjs"]),
    stamp: "dist/.stamp",
    make: () => run(process.execPath, ["scripts/build-cli.mjs"]),
  },
  {
    name: "site",
    says: "Building the site",
    inputs: () => listing(["app", "components", "lib", "public", "generated/.stamp", "next.config.ts", "proxy.ts"]),
    stamp: ".next/.stamp",
    make: () => runTool("next", ["build"]),
  },
];

/** @param {string} path */
const contentOf = (path) => readFileSync(join(root, path), "utf8");

/**
 * The name, size and time of every source file under these paths.
 * @param {string[]} paths
 * @returns {string[]}
 */
function listing(paths) {
  return paths.flatMap((path) => {
    const found = /\.test\.tsx?$/.test(path) ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
    if (!found?.isDirectory()) return found ? `${path} ${found.size} ${found.mtimeMs}` : [];
    return listing(readdirSync(join(root, path)).map((name) => `${path}/${name}`));
  });
}

/** @param {string} goal */
export function prepare(goal) {
  for (const { name, says, inputs, stamp, make } of STEPS) {
    const wanted = createHash("sha256").update(inputs().join("\n")).digest("hex");
    if (!existsSync(join(root, stamp)) || contentOf(stamp) !== wanted) {
      console.error(`${says}…`);
      make();
      mkdirSync(dirname(join(root, stamp)), { recursive: true });
      writeFileSync(join(root, stamp), wanted);
    }
    if (name === goal) return;
  }
}

if (process.argv[1] === import.meta.filename) prepare(process.argv[2] ?? "site");
