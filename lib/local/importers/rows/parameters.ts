import { parametersFrom } from "@/lib/core/bundle";
import { leavesOf } from "./about";
import type { Fields } from "./find";

/** A header also holds totals, times and paths, so only fields that are named like a setting are taken. */
const SETTING =
  /^(?:(?:random_)?seed|temperature|top_?[kp]|(?:\w+_)?budget(?:_tokens)?|max_(?:\w+_)?tokens|(?:chunk|window|memory)_(?:size|overlap)|embed(?:ding|der)(?:_model)?|rerank(?:er)?(?:_model)?|checkpoint)$/i;

/** The number in a label such as `top_10`, under which a harness files the answers of each retrieval cutoff. */
export const cutoffIn = (label = ""): string | undefined => /^top[_-]?(\d+)$/i.exec(label)?.[1];

/** What the headers say was set, with the cutoff that a sheet's label gives. */
export function parametersIn(headers: readonly Fields[], label?: string): Record<string, string> | undefined {
  const settings = headers
    .flatMap(leavesOf)
    .filter(({ path }) => path.length <= 3 && SETTING.test(path.at(-1) ?? ""))
    .map(({ path, value }) => [path.at(-1), value]);
  // Where a name comes twice, the least nested counts.
  return parametersFrom({ ...Object.fromEntries(settings.reverse()), cutoff: cutoffIn(label) });
}
