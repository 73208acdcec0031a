import type { Benchmark } from "@/lib/core/benchmarks";
import { isObject, parametersFrom, textOf } from "@/lib/core/bundle";
import type { Fields, Spot } from "@/lib/local/files";
import { plainFields } from "./find";
import { ABOUT, plainName, SETTING } from "./names";
import { type Named, named } from "./survey";

/** A plain value that a file has besides its rows. `holder` has those beside it, and `parent` those one level up. */
export type Leaf = Named & { file: string; value: unknown; holder: Fields; parent: Fields };

/** A file that is no header at all, such as a store by id, would take long and tell nothing. */
const MOST_OBJECTS = 2000;

/** The plain values outside a document's lists and rows, the least nested first. */
export function leavesOf(top: Fields, file: string, rows: Spot[] = []): Leaf[] {
  const skipped = new Set(rows.map(({ value }) => value));
  const queue = [{ object: top, above: [] as string[], parent: {} }];
  const leaves: Leaf[] = [];
  for (const { object, above, parent } of queue) {
    const holder = plainFields({ value: object });
    for (const [key, value] of Object.entries(object).slice(0, MOST_OBJECTS)) {
      const path = [...above, key];
      if (typeof value !== "object")
        leaves.push({ file, path, name: path.join("."), leaf: plainName(key), value, holder, parent });
      else if (isObject(value) && !skipped.has(value) && queue.length < MOST_OBJECTS)
        queue.push({ object: value, above: path, parent: holder });
    }
  }
  return leaves;
}

const nearTop = (header: Leaf[]): Leaf[] => header.filter(({ path }) => path.length <= 3);

/** The first of these fields that a header has near its top, as text. */
export const aboutValue = (header: Leaf[], names: readonly string[]): string | undefined =>
  named(nearTop(header), names)
    .map(({ value }) => textOf(value || ""))
    .find((text) => text && text.length <= 200);

export const namesBenchmark = (header: Leaf[], { id, mapping }: Benchmark): boolean =>
  Boolean(mapping) && plainName(aboutValue(header, ABOUT.benchmark) ?? "").startsWith(plainName(id));

/** The number in a label such as `top_10`, under which a harness files the answers of each retrieval cutoff. */
export const cutoffIn = (label = ""): string | undefined => /^top[_-]?(\d+)$/i.exec(label)?.[1];

/** What a header says was set, with the cutoff that a sheet's label gives. Where a name comes twice, the least nested counts. */
export function parametersIn(header: Leaf[], label?: string): Record<string, string> | undefined {
  const settings = nearTop(header)
    .filter(({ path }) => SETTING.test(path.at(-1) ?? ""))
    .map(({ path, value }) => [path.at(-1), value]);
  return parametersFrom({ ...Object.fromEntries(settings.reverse()), cutoff: cutoffIn(label) });
}
