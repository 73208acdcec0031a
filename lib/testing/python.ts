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
