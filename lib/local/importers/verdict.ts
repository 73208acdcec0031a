import { isObject } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";

const RIGHT = /^(true|yes|y|correct|right|pass(ed)?|wahr|vrai|verdadero)$/;
const WRONG = /^(false|no|n|incorrect|wrong|fail(ed)?|falsch|faux|falso)$/;

/** An object with one of these is a single verdict, with its reasons or confidence beside it. */
const OWN_FIELDS = ["label", "verdict", "judgment", "is_correct", "correct", "score"];

/** A judge's outcome as harnesses and spreadsheets spell it. Several votes give their mean. Undefined if it is none. */
export function verdictOf(value: unknown): boolean | number | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return value >= 0 && value <= 1 ? value : undefined;
  if (typeof value === "string") {
    const word = value.trim().toLowerCase();
    if (RIGHT.test(word) || WRONG.test(word)) return RIGHT.test(word);
    return word ? verdictOf(Number(word)) : undefined;
  }
  const own = isObject(value) && OWN_FIELDS.find((field) => field in value);
  if (own) return verdictOf(value[own]);
  const votes = isObject(value) || Array.isArray(value) ? Object.values(value) : [];
  return mean(votes.flatMap((vote) => verdictOf(vote) ?? []).map(Number)) ?? undefined;
}
