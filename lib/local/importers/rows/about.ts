import type { Benchmark } from "@/lib/core/benchmarks";
import { isObject, textOf } from "@/lib/core/bundle";
import type { Fields } from "./find";
import { ABOUT, plainName } from "./names";
import { isNamed, type Survey } from "./survey";

export type Leaf = { path: string[]; value: unknown; holder: Fields; parent?: Fields };

/** Each plain value of a header, the least nested first. */
export function leavesOf(header: Fields): Leaf[] {
  const leaves: Leaf[] = [];
  const queue: Omit<Leaf, "value">[] = [{ path: [], holder: header }];
  for (const { path, holder, parent } of queue) {
    for (const [key, value] of Object.entries(holder)) {
      if (isObject(value) && path.length < 6) queue.push({ path: [...path, key], holder: value, parent: holder });
      else if (typeof value !== "object") leaves.push({ path: [...path, key], value, holder, parent });
    }
    // A file that is no header at all, such as a store by id, would take long and tell nothing.
    if (leaves.length > 10_000) break;
  }
  return leaves;
}

const cachedLeaves = new WeakMap<Fields, (Leaf & { name: string; leaf: string })[]>();

/** The first of these fields that a header has near its top, as text. */
export function aboutValue(headers: readonly Fields[], names: readonly string[]): string | undefined {
  const leaves = headers.flatMap((header) => {
    const near =
      cachedLeaves.get(header) ??
      leavesOf(header)
        .filter(({ path, value }) => path.length <= 3 && value)
        .map((leaf) => ({ ...leaf, name: leaf.path.join("."), leaf: plainName(leaf.path.at(-1) ?? "") }));
    cachedLeaves.set(header, near);
    return near;
  });
  for (const name of names) {
    const found = leaves.find((leaf) => isNamed(leaf, name) && textOf(leaf.value).length <= 200);
    if (found) return textOf(found.value);
  }
  return undefined;
}

/** Whether the rows show one of the signs of the benchmark's mapping, or the header names the benchmark. */
export function showsBenchmark({ id, mapping }: Benchmark, { fields }: Survey, headers: readonly Fields[]): boolean {
  if (mapping && plainName(aboutValue(headers, ABOUT.benchmark) ?? "").startsWith(plainName(id))) return true;
  return (mapping?.signs ?? []).some((sign) =>
    Object.entries(sign).every(([name, pattern]) => {
      if (pattern === null) return !fields.some((field) => field.path.length === 1 && isNamed(field, name));
      const test = new RegExp(pattern);
      const matches = (value: unknown): boolean => typeof value !== "object" && test.test(String(value));
      return fields.some(
        (field) =>
          (name === "*" || isNamed(field, name)) &&
          (pattern === "" || [...field.values.keys(), ...field.samples.flat()].some(matches)),
      );
    }),
  );
}
