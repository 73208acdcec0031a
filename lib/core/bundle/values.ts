import { z } from "zod";

/** Ids may be written as numbers, and always compare as strings. */
export const Id = z.union(
  [z.string().min(1), z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER).transform(String)],
  {
    error: ({ input }) =>
      typeof input === "number"
        ? "a number this long loses digits, so put it in quotes"
        : "expected an id, as text or a number",
  },
);

/** Text that a harness may have written as a number, such as a year. */
export const Text = z.union([z.string(), z.number().transform(String)], { error: "expected text" });

export const WholeNumber = z.union(
  [
    z.int(),
    z
      .string()
      .regex(/^-?\d+$/)
      .transform(Number),
  ],
  {
    error: "expected a whole number",
  },
);

/** An answer or a gold answer, in whatever form its grader needs. */
export const Answer = z.union(
  [z.string(), z.number(), z.boolean(), z.array(z.unknown()), z.record(z.string(), z.unknown())],
  { error: "expected text, a number, a list or an object" },
);
export type Answer = z.infer<typeof Answer>;

/** Fields that the format does not define. They are kept, and shown as they came. */
export const Metadata = z.record(z.string(), z.unknown());
export type Metadata = z.infer<typeof Metadata>;

export function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The longest texts that an upload may hold in these roles. */
export const MOST_CHARS = { name: 500, id: 2000, notes: 100_000 } as const;

export const cutTo = (text: string, most: number): string =>
  text.length > most ? text.slice(0, most).replace(/\p{Surrogate}$/u, "") : text;

/** A name in stored data. One that is older than the limit is cut as it is read. */
export const StoredName = z.string().overwrite((name) => cutTo(name, MOST_CHARS.name));
