import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** A new one for each run of the benchmark, so that nothing is tuned to its inputs. */
export const SEED: number = Number(process.env.BENCH_SEED ?? Math.floor(Math.random() * 1e6));

/** A file of the reference folder beside the checkout. Without it, this says so and returns null. */
export function reference(path: string): string | null {
  const file = resolve("../shared", path);
  if (existsSync(file)) return file;
  console.error(`Skipping what needs ../shared/${path}`);
  return null;
}
