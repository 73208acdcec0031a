import { z } from "zod";
import { compareNaturally } from "@/lib/core/natural-order";
import { ownValue } from "@/lib/core/own-value";

export type Parameters = Readonly<Record<string, string>>;

/** The catalog's column, which is null for a run that has none. */
export const StoredParameters = z
  .record(z.string(), z.string())
  .nullish()
  .transform((stored): Parameters => stored ?? {});

/** Runs that differ in this parameter alone are repeats of one setting. */
export const SEED = "seed";

export const valueIn = (parameters: Parameters, name: string): string | null => ownValue(parameters, name) ?? null;

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([km]?)$/i;
const FACTORS: Record<string, number> = { k: 1e3, m: 1e6 };

/** The number that a value states, as in "2000", "3e-5" or "32k". Null for any other text. */
export function numberIn(value: string | null): number | null {
  const [, digits, suffix = ""] = NUMBER.exec(value?.trim() ?? "") ?? [];
  const number = Number(digits) * (FACTORS[suffix.toLowerCase()] ?? 1);
  return Number.isFinite(number) ? number : null;
}

/** Numbers come first, by size, and then other texts, with "step-9" before "step-10". */
export function compareValues(first: string, second: string): number {
  const [a, b] = [numberIn(first), numberIn(second)];
  if (a !== null && b !== null) return a - b;
  return Number(a === null) - Number(b === null) || compareNaturally(first, second);
}

/** The values that these runs give a parameter, in order. */
export const valuesOf = (runs: readonly Parameters[], name: string): string[] =>
  [...new Set(runs.flatMap((parameters) => valueIn(parameters, name) ?? []))].sort(compareValues);
