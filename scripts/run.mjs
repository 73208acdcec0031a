import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

/** Prisma would download a native engine that nothing here uses; naming any existing file stops it. */
const QUIET = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1", NEXT_TELEMETRY_DISABLED: "1" };

/**
 * Runs a command in the project's root, and ends this process if it fails. Set-up writes to standard error,
 * so that a command's own output stays clean in a pipe.
 * @param {string} command
 * @param {string[]} args
 * @param {{ output?: 1 | 2, cwd?: string }} [options]
 */
export function run(command, args, { output = 2, cwd = root } = {}) {
  // Windows runs npm and packages' programs only through a shell, which would split "C:\Program Files" at its space.
  const shell = process.platform === "win32";
  const quoted = (/** @type {string} */ word) => (shell && /\s/.test(word) ? `"${word}"` : word);
  const { status, error } = spawnSync(quoted(command), args.map(quoted), {
    cwd,
    env: { ...process.env, ...QUIET },
    stdio: ["ignore", output, 2],
    shell,
  });
  if (status === 0) return;
  console.error(`Failed: ${command} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}

/**
 * Runs a program that one of the project's packages provides.
 * @param {string} name
 * @param {string[]} args
 * @param {{ output?: 1 | 2 }} [options]
 */
export function runTool(name, args, options) {
  run(join(root, "node_modules", ".bin", name), args, options);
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
