import type { Benchmark } from "@/lib/core/benchmarks";
import { isObject, parametersFrom, textOf } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import { ABOUT, plainName, SETTING } from "./names";
import { isNamed } from "./survey";

/** A plain value of a header. `holder` is the object that has it, and `parent` the one above. */
export type Leaf = { path: string[]; name: string; leaf: string; value: unknown; holder: Fields; parent?: Fields };

const knownLeaves = new WeakMap<Fields, Leaf[]>();

/** Each plain value of a header, the least nested first. */
export function leavesOf(header: Fields): Leaf[] {
  const known = knownLeaves.get(header);
  if (known) return known;
  const leaves: Leaf[] = [];
  const queue: Pick<Leaf, "path" | "holder" | "parent">[] = [{ path: [], holder: header }];
  for (const { path: above, holder, parent } of queue) {
    for (const [key, value] of Object.entries(holder)) {
      const path = [...above, key];
      if (isObject(value) && above.length < 6) queue.push({ path, holder: value, parent: holder });
      else if (typeof value !== "object")
        leaves.push({ path, name: path.join("."), leaf: plainName(key), value, holder, parent });
    }
    // A file that is no header at all, such as a store by id, would take long and tell nothing.
    if (leaves.length > 10_000) break;
  }
  knownLeaves.set(header, leaves);
  return leaves;
}

/** The first of these fields that a header has near its top, as text. */
export function aboutValue(headers: readonly Fields[], names: readonly string[]): string | undefined {
  const leaves = headers.flatMap(leavesOf).filter(({ path, value }) => path.length <= 3 && value);
  for (const name of names) {
    const found = leaves.find((leaf) => isNamed(leaf, name) && textOf(leaf.value).length <= 200);
    if (found) return textOf(found.value);
  }
  return undefined;
}

export const namesBenchmark = (header: Fields | undefined, { id, mapping }: Benchmark): boolean =>
  Boolean(header && mapping && plainName(aboutValue([header], ABOUT.benchmark) ?? "").startsWith(plainName(id)));

/** The number in a label such as `top_10`, under which a harness files the answers of each retrieval cutoff. */
export const cutoffIn = (label = ""): string | undefined => /^top[_-]?(\d+)$/i.exec(label)?.[1];

/** What the headers say was set, with the cutoff that a sheet's label gives. Where a name comes twice, the least nested counts. */
export function parametersIn(headers: readonly Fields[], label?: string): Record<string, string> | undefined {
  const settings = headers
    .flatMap(leavesOf)
    .filter(({ path }) => path.length <= 3 && SETTING.test(path.at(-1) ?? ""))
    .map(({ path, value }) => [path.at(-1), value]);
  return parametersFrom({ ...Object.fromEntries(settings.reverse()), cutoff: cutoffIn(label) });
}
