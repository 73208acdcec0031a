// A stamp is the hash of all that went into a step. It goes by content, so it holds in a packed copy too.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

/** @param {string} path */
export const contentOf = (path) => readFileSync(join(root, path), "utf8");

const NO_SOURCE = /\/\.|\.test\.|\/fixtures$|^lib\/testing$/;

/**
 * The name and content of every source file under these paths.
 * @param {string[]} paths
 * @returns {string[]}
 */
function sources(paths) {
  return paths.flatMap((path) => {
    const found = NO_SOURCE.test(path) ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
    if (!found?.isDirectory()) return found ? [path, contentOf(path)] : [];
    return sources(readdirSync(join(root, path)).map((name) => `${path}/${name}`));
  });
}

const SCHEMA = ["prisma/schema.prisma", "scripts/providers.mjs", "package.json"];

const STAMPS = {
  packages: {
    file: "node_modules/.memboard-stamp",
    inputs: () => [process.versions.modules, contentOf("package-lock.json")],
  },
  client: { file: "generated/.stamp", inputs: () => sources(SCHEMA) },
  cli: { file: "dist/.stamp", inputs: () => sources([...SCHEMA, "lib", "scripts/build-cli.mjs"]) },
  // What it takes from lib needs no place here: building the command line empties dist, this stamp included.
  report: { file: "dist/report.stamp", inputs: () => sources(["components"]) },
  site: {
    file: ".next/.stamp",
    inputs: () =>
      sources([
        ...SCHEMA,
        "app",
        "components",
        "lib",
        "public",
        "next.config.mjs",
        "proxy.ts",
        "instrumentation-client.ts",
      ]),
  },
};
/** @typedef {keyof typeof STAMPS} Step */

/** @param {Step} step */
const hashOf = (step) => createHash("sha256").update(STAMPS[step].inputs().join("\n")).digest("hex");

/** @param {Step} step */
export const isFresh = (step) =>
  existsSync(join(root, STAMPS[step].file)) && contentOf(STAMPS[step].file) === hashOf(step);

/**
 * Does a step, which counts as stale until it has ended.
 * @param {Step} step
 * @param {() => void} make
 */
export function stamp(step, make) {
  const [file, hash] = [join(root, STAMPS[step].file), hashOf(step)];
  rmSync(file, { force: true });
  make();
  writeFileSync(file, hash);
}
