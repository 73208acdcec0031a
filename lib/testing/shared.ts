import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, test } from "vitest";

const root = resolve(import.meta.dirname, "../../../shared");

/** A path in the reference folder, which holds other people's result files and is no part of the project. */
export const shared = (...parts: string[]) => resolve(root, ...parts);

/** A suite that reads the reference folder. Where that is absent, it is skipped and says so. */
export function describeShared(name: string, suite: () => void) {
  if (existsSync(shared("corpus"))) return describe(name, () => suite());
  process.stderr.write(`Skipped, as there is no ../shared folder of real result files: ${name}\n`);
  return describe.skip(name, () => test("needs ../shared"));
}
