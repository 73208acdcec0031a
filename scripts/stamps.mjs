// A stamp records all that went into a step: the hash of its files, which holds in a packed copy too, and then their
// sizes and times, which every command can compare without reading them.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { root } from "./run.mjs";

/** @param {string} path */
export const contentOf = (path) => readFileSync(`${root}/${path}`, "utf8");

const SCHEMA = ["prisma/schema.prisma", "scripts/providers.mjs", "package.json"];
const SITE = ["app", "components", "public", "next.config.mjs", "instrumentation-client.ts"];

const STAMPS = {
  packages: { file: "node_modules/.memboard-stamp", inputs: ["package-lock.json"] },
  "test tools": { file: "node_modules/.memboard-test-stamp", inputs: ["package-lock.json"] },
  client: { file: "generated/.stamp", inputs: SCHEMA },
  cli: { file: "dist/.stamp", inputs: [...SCHEMA, "lib", "scripts/build-cli.mjs"] },
  // lib is not listed: a change there rebuilds the command line, which empties dist and so removes this stamp.
  report: { file: "dist/report.stamp", inputs: ["components"] },
  site: { file: ".next/.stamp", inputs: [...SCHEMA, ...SITE, "lib", "scripts/portable-site.mjs"] },
};
/** @typedef {keyof typeof STAMPS} Step */

const NO_SOURCE = /\/\.|\.test\.|\/fixtures$|^lib\/testing$/;

/**
 * Every source file under these paths, with its size and time.
 * @param {string[]} paths
 * @param {Map<string, string>} found
 */
function sources(paths, found = new Map()) {
  for (const path of paths) {
    const stats = NO_SOURCE.test(path) ? undefined : statSync(`${root}/${path}`, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const inside = readdirSync(`${root}/${path}`).map((name) => `${path}/${name}`);
      sources(inside.sort(), found);
    } else if (stats) found.set(path, `${path} ${stats.size} ${stats.ctimeMs}`);
  }
  return found;
}

/** @param {Map<string, string>} files */
function hashOf(files) {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const path of files.keys()) hash.update(`${path}\n`).update(readFileSync(`${root}/${path}`));
  return hash.digest("hex");
}

/** @param {Map<string, string>} files */
const listingOf = (files) => [...files.values()].join("|");

/** @param {Step} step */
export function isFresh(step) {
  const { file, inputs } = STAMPS[step];
  if (!existsSync(`${root}/${file}`)) return false;
  const [hash, listing] = contentOf(file).split("\n");
  const files = sources(inputs);
  if (listing === listingOf(files)) return true;
  if (hash !== hashOf(files)) return false;
  try {
    // The files were only copied or touched. The hash is left in place, since other commands may be reading it now.
    writeFileSync(`${root}/${file}`, `${hash}\n${listingOf(files)}\n`, { flag: "r+" });
  } catch {
    // Whoever may not write here compares the content each time.
  }
  return true;
}

/**
 * Does a step, which counts as stale until it has ended.
 * @param {Step} step
 * @param {() => void | Promise<void>} make
 */
export async function stamp(step, make) {
  const { file, inputs } = STAMPS[step];
  const files = sources(inputs);
  const record = `${hashOf(files)}\n${listingOf(files)}\n`;
  rmSync(`${root}/${file}`, { force: true });
  await make();
  writeFileSync(`${root}/${file}`, record);
}
