import { accessSync, constants } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

/** Prisma would download a native engine that nothing here uses; naming any existing file stops it. */
const QUIET = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1", NEXT_TELEMETRY_DISABLED: "1" };

/** Loaded on use, since most commands start no other. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** @typedef {{ output?: 1 | 2 | "ignore", cwd?: string }} Options */

/**
 * Set-up writes to standard error, so that a command's own output stays clean in a pipe.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} options
 * @returns {[string, string[], import("node:child_process").SpawnOptions]}
 */
function launch(command, args, { output = 2, cwd = root }) {
  /** @type {import("node:child_process").SpawnOptions} */
  const options = { cwd, env: { ...process.env, ...QUIET }, stdio: ["ignore", output, 2] };
  // On Windows npm is a batch file, which only a shell runs. Its arguments are our own words, and never a path.
  if (command === "npm" && process.platform === "win32")
    return [["npm", ...args].join(" "), [], { ...options, shell: true }];
  return [command, args, options];
}

/**
 * @param {string[]} words
 * @param {{ status: number | null, error?: Error }} ending
 */
function exitIfFailed(words, { status, error }) {
  if (status === 0) return;
  console.error(`Failed: ${words.join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}

/**
 * Runs a command in the project's root, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(command, args, options = {}) {
  exitIfFailed([command, ...args], childProcess().spawnSync(...launch(command, args, options)));
}

/**
 * The same, while this process goes on with other work.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export async function runAside(command, args, options = {}) {
  const child = childProcess().spawn(...launch(command, args, options));
  const ending = await new Promise((ended) =>
    child.on("exit", (status) => ended({ status })).on("error", (error) => ended({ status: null, error })),
  );
  exitIfFailed([command, ...args], ending);
}

/** Each tool's script. Node runs these on every system, whereas node_modules/.bin needs a shell on Windows. */
const TOOLS = {
  biome: "@biomejs/biome/bin/biome",
  next: "next/dist/bin/next",
  playwright: "@playwright/test/cli.js",
  prisma: "prisma/build/index.js",
  tsc: "typescript/bin/tsc",
  vitest: "vitest/vitest.mjs",
};

/**
 * Runs a program that one of the project's packages provides.
 * @param {keyof typeof TOOLS} name
 * @param {string[]} args
 * @param {Options} [options]
 */
export function runTool(name, args, options) {
  run(process.execPath, [join(root, "node_modules", TOOLS[name]), ...args], options);
}

/** @param {string} folder */
export function requireWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    console.error(`error: Memboard must finish its set-up in ${folder}. Run \`memboard --version\` once as its owner.`);
    process.exit(2);
  }
}
