import { AROUND, isObject } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import type { Found } from "./find";
import { plainName } from "./names";

const VALUES_COUNTED = 1000;
const SHORT_CHARS = 400;
const ROWS_SAMPLED = 200;
const MOST = { fields: 2000, depth: 5, samples: 3 };

/** What one field holds over all of a file's rows, in bounded space. */
export type Field = {
  path: string[];
  name: string;
  /** The last part of the path, as names are compared. The `text` of an object goes by that object's name. */
  leaf: string;
  /** How many rows have a value. */
  count: number;
  /** The first short values, and how many rows have each. */
  values: Map<string | number | boolean, number>;
  /** The first long texts, lists and objects. */
  samples: unknown[];
  /** The sum of its numbers and booleans. */
  sum: number;
};

/** Python's None and NaN are no values. */
const isValue = (value: unknown): boolean => value !== undefined && value !== null && !Number.isNaN(value);

export function valueAt({ fields, around }: Found, { path }: Field): unknown {
  let value: unknown = fields;
  for (const key of path) value = key === AROUND ? around : isObject(value) ? value[key] : undefined;
  return isValue(value) ? value : undefined;
}

export const isOnTop = ({ path }: Field): boolean => path.length === 1;

export const isPartOf = (field: Field, whole: Field): boolean => field.name.startsWith(`${whole.name}.`);

export type Named = Pick<Field, "path" | "name" | "leaf">;

/** Whether the field goes by this name, or has a path that ends with it. */
export const isNamed = (field: Named, name: string): boolean =>
  field.leaf === plainName(name) || `.${field.name}`.endsWith(`.${name}`);

/** The fields with these names, in their order and then the least nested first. */
export const named = <One extends Named>(fields: readonly One[], names: readonly string[]): One[] => [
  ...new Set(names.flatMap((name) => fields.filter((field) => isNamed(field, name)).sort(byDepth))),
];
const byDepth = (a: Named, b: Named): number => a.path.length - b.path.length;

/** The share of a field's counted values that pass the test. Blanks are left out. A costly test sees only the `first`. */
export function shareOf({ values, samples }: Field, test: (value: unknown) => unknown, first = VALUES_COUNTED): number {
  let [passed, all] = [samples.filter(test).length, samples.length];
  for (const [value, count] of values) {
    if (value === "") continue;
    if (first-- === 0) break;
    all += count;
    if (test(value)) passed += count;
  }
  return all && passed / all;
}

export const mostly = (field: Field, test: (value: unknown) => unknown): boolean => shareOf(field, test, 100) > 0.5;

type Node = { field: Field; children: Map<string, Node> };

/** Sees each row of a file once, and keeps what is needed to tell which field is which. */
export class Survey {
  readonly fields: Field[] = [];
  /** The first rows, without their long values. */
  readonly sample: Found[] = [];
  rows = 0;
  private readonly top = new Map<string, Node>();
  private around?: Fields;

  add(row: Found): void {
    this.rows++;
    this.see(row.fields, this.top, []);
    // The rows of one list share what is around them, so it is counted once.
    if (row.around !== this.around && Object.keys(row.around).length) this.see({ [AROUND]: row.around }, this.top, []);
    this.around = row.around;
    if (this.sample.length < ROWS_SAMPLED) this.sample.push({ ...row, fields: shortened(row.fields) as Fields });
  }

  /** Whether each field that one of a mapping's signs names has a value of its pattern, or is absent as it must be. */
  shows(sign: Record<string, string | null>): boolean {
    return Object.entries(sign).every(([name, pattern]) => {
      const fields = this.fields.filter((field) => name === "*" || isNamed(field, name));
      if (pattern === null) return !fields.some(isOnTop);
      const test = new RegExp(pattern);
      const matches = (value: unknown): boolean => typeof value !== "object" && test.test(String(value));
      return fields.some(
        ({ values, samples }) => pattern === "" || [...values.keys(), ...samples.flat()].some(matches),
      );
    });
  }

  private see(object: Fields, nodes: Map<string, Node>, path: string[]): void {
    for (const key in object) {
      const value = object[key];
      const node = nodes.get(key) ?? this.open([...path, key], nodes);
      if (!node || !isValue(value)) continue;
      const { field } = node;
      field.count++;
      if (typeof value === "number" || typeof value === "boolean") field.sum += Number(value);
      if (typeof value === "object" || (typeof value === "string" && value.length > SHORT_CHARS)) {
        const isEmpty = Array.isArray(value) && value.length === 0;
        if (field.samples.length < MOST.samples && !isEmpty) field.samples.push(shortened(value));
        if (isObject(value) && path.length < MOST.depth) this.see(value, node.children, field.path);
        continue;
      }
      const short = value as string | number | boolean;
      const seen = field.values.get(short);
      if (seen || field.values.size < VALUES_COUNTED) field.values.set(short, (seen ?? 0) + 1);
    }
  }

  private open(path: string[], nodes: Map<string, Node>): Node | undefined {
    if (this.fields.length >= MOST.fields) return undefined;
    const key = path.at(-1) ?? "";
    const leaf = plainName((/^(text|content)$/.test(key) && path.at(-2)) || key);
    const field = { path, name: path.join("."), leaf, count: 0, values: new Map(), samples: [], sum: 0 };
    const node = { field, children: new Map() };
    nodes.set(key, node);
    this.fields.push(field);
    return node;
  }
}

/** A row can hold a whole history, of which a sample needs only the look. */
function shortened(value: unknown): unknown {
  // The copy lets go of the long text, which a slice alone would keep in memory.
  if (typeof value === "string") return value.length > 4000 ? structuredClone(value.slice(0, 4000)) : value;
  if (Array.isArray(value)) return value.slice(0, 5).map(shortened);
  if (!isObject(value)) return value;
  const copy = { ...value };
  for (const name in copy) copy[name] = shortened(copy[name]);
  return copy;
}
