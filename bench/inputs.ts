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

const SYLLABLES = "ka lo mi nu pe ra so ti ve zu bra cli dro fen gur".split(" ");
const syllable = (): string => SYLLABLES[Math.floor(Math.random() * SYLLABLES.length)] ?? "";
const VOCABULARY = Array.from({ length: 3000 }, () => syllable() + syllable() + syllable());

/** Made-up words, of which a few are common and most are rare. */
export const words = (count: number): string =>
  Array.from({ length: count }, () => VOCABULARY[Math.floor(Math.random() ** 2 * VOCABULARY.length)]).join(" ");
