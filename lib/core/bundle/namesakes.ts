import { isObject } from "./values";

type Test = (value: unknown, record: Record<string, unknown>) => boolean;

const isNumeric = (value: unknown): boolean => typeof value === "number" || typeof value === "boolean";

/** Each says when a value cannot be a faulty one of ours. Anything in doubt stays ours, and so gets an error. */
const TESTS = new Map<string, Test>([
  ["checks", isNumeric],
  ["conduct", (value) => !isObject(value)],
  ["criteria", (value) => !Array.isArray(value) || value.some((item) => typeof item === "string")],
  ["evidence", (value) => !Array.isArray(value) || value.some(isObject)],
  ["measures", (value) => isNumeric(value) || Array.isArray(value)],
  ["options", (value) => isObject(value) && !("A" in value || "a" in value)],
  // Beside an `answer` alone, many datasets mean the gold by that, and the system's reply by this.
  ["prediction", (value, record) => !isObject(value) && "answer" in record && "gold" in record],
  ["recall", (value) => !(isObject(value) && ("questions" in value || "facts" in value))],
]);

/** Harnesses use some of our names for things of their own, as in `"recall": 0.8`. */
export const isNamesake = (field: string, value: unknown, record: Record<string, unknown>): boolean =>
  TESTS.get(field)?.(value, record) ?? false;
