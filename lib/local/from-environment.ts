import type { z } from "zod";
import { parseAt } from "@/lib/core/bundle";

/** A variable that is set but empty counts as absent. */
export function fromEnvironment<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
  const given = Object.keys(schema.shape).map((name) => [name, process.env[name] || undefined]);
  return parseAt(schema, Object.fromEntries(given), { file: "the environment" });
}
