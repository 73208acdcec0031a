import type { z } from "zod";
import { parseRecord } from "@/lib/core/bundle";
import { parseJson } from "@/lib/local/files/json";

const PLACE = { file: "the key" };

/** The record on a key's line, which has been read once before and so has no fault. */
export function recordOn<Schema extends z.ZodObject>(schema: Schema, text: string, isRaw: boolean): z.output<Schema> {
  return isRaw ? parseRecord(schema, parseJson(text, PLACE, false), PLACE) : JSON.parse(text);
}
