import type { z } from "zod";
import { InputError, type Place } from "./errors";
import { isNamesake } from "./namesakes";
import { narrowedOf } from "./narrowed";
import { isObject } from "./values";

/** Parses outside input, or says which field is wrong, where, and what was expected. */
export function parseAt<Schema extends z.ZodType>(schema: Schema, value: unknown, place: Place): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.path ?? [];
  if (issue?.code === "unrecognized_keys") {
    const stray = [...path, issue.keys[0]].join(".");
    throw new InputError(place, `there is no field "${stray}".`, "Check its spelling, or remove it.");
  }
  const found = path.reduce<unknown>(
    (inner, key) => (typeof inner === "object" && inner ? Reflect.get(inner, key) : undefined),
    value,
  );
  const field = path.length ? `"${path.join(".")}"` : "the record";
  const expected = (issue?.message ?? "").replace(/^Invalid (input|option): |, received \w+$/g, "");
  if (found === undefined) throw new InputError(place, `${field} is missing (${expected}).`, "Add it, and try again.");
  throw new InputError(place, `${field} is ${excerpt(found)} (${expected}).`, "Correct it, and try again.");
}

/** Parses one of our own records. A null field counts as absent, and unknown fields move to `metadata`. */
export function parseRecord<Schema extends z.ZodObject>(
  schema: Schema,
  value: unknown,
  place: Place,
): z.output<Schema> {
  if (!isObject(value)) return parseAt(schema, value, place);
  const narrowed = narrowedOf(schema);
  const unknown: [string, unknown][] = [];
  for (const field in value) {
    const content = value[field];
    const isOurs = narrowed.admit(field);
    if (isAbsent(content)) value[field] = undefined;
    else if (!isOurs || (field === "metadata" && !isObject(content))) unknown.push([field, content]);
    else if (isNamesake(field, content, value)) {
      unknown.push([field, content]);
      value[field] = undefined;
    } else if (typeof content === "object" && !FREE_FORM.has(field)) dropAbsent(content);
  }
  if (unknown.length) {
    narrowed.admit("metadata");
    value.metadata = { ...(isObject(value.metadata) ? value.metadata : {}), ...Object.fromEntries(unknown) };
  }
  // It lacks only optional fields that this record lacks too.
  return parseAt(narrowed.schema, value, place) as z.output<Schema>;
}

/** Fields in which a null is the submitter's own data. */
const FREE_FORM = new Set(["answer", "gold", "metadata", "logprobs", "arguments"]);

/** Python writes None as null, and a figure that it could not compute as NaN. */
const isAbsent = (value: unknown): boolean => value === null || Number.isNaN(value);

function dropAbsent(value: unknown): void {
  if (Array.isArray(value)) for (const item of value) dropAbsent(item);
  if (!isObject(value)) return;
  for (const field in value) {
    const content = value[field];
    if (isAbsent(content)) delete value[field];
    else if (typeof content === "object" && !FREE_FORM.has(field)) dropAbsent(content);
  }
}

function excerpt(value: unknown): string {
  if (typeof value === "object" && value) return Array.isArray(value) ? "a list" : "an object";
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
