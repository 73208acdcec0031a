import type { z } from "zod";
import { type KeyLine, parseRecord } from "@/lib/core/bundle";
import { parseJson } from "@/lib/local/files/json";

const PLACE = { file: "the key" };

/** The record on a line that has been read once before, and so has no fault. */
export function recordOn<Schema extends z.ZodObject>(schema: Schema, { text, isRaw }: KeyLine): z.output<Schema> {
  return isRaw ? parseRecord(schema, parseJson(text, PLACE, false), PLACE) : JSON.parse(text);
}
