import { execFile, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";

export const RECORDERS = resolve(import.meta.dirname, "../../recorders");

export const hasPython = spawnSync("python3", ["--version"]).status === 0;
if (!hasPython) process.stderr.write("Skipped, as python3 is not installed: the Python recorder\n");

type Options = { interpreter?: string; env?: Record<string, string> };

/** Runs Python where it can import the recorder, and returns what it printed. */
export async function python(args: string[], { interpreter = "python3", env }: Options = {}): Promise<string> {
  const options = { env: { ...process.env, PYTHONPATH: RECORDERS, ...env }, maxBuffer: 1 << 26 };
  return (await promisify(execFile)(interpreter, ["-B", ...args], options)).stdout;
}

/** Runs a script of `.ci/libraries` with the real packages, or is undefined where those are not installed. */
export function libraryScript(name: string): ((...args: string[]) => Promise<string>) | undefined {
  const interpreter = process.env.MEMBOARD_TEST_PYTHON;
  if (interpreter) return (...args) => python([resolve(RECORDERS, "../.ci/libraries", name), ...args], { interpreter });
  process.stderr.write(`Skipped, as MEMBOARD_TEST_PYTHON is not set (see .ci/install-libraries): ${name}\n`);
}
