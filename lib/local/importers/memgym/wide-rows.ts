import { z } from "zod";
import { maybe } from "../foreign";

/** One of a row's figures. Python writes NaN for one that it could not compute. */
export const Figure = maybe(z.union([z.number(), z.nan().transform(() => undefined)], { error: "expected a number" }));

/** A comparison has a column for each strategy, such as `score_basic`. These are the strategies' names. */
export function wideColumns(row: Record<string, unknown>, prefix: string): string[] {
  return Object.keys(row).flatMap((field) => (field.startsWith(prefix) ? field.slice(prefix.length) : []));
}
