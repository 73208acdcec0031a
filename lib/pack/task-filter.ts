import { z } from "zod";
import { Cause } from "@/lib/bundle";
import { STATUSES } from "./schema";

export const TaskFilter = z.object({
  track: z.string().optional(),
  status: z.enum(STATUSES).optional(),
  ability: z.string().optional(),
  episode: z.string().optional(),
  cause: Cause.optional(),
  /** `name:value` */
  slice: z.string().regex(/:/, "expected name:value").optional(),
  /** Text to find in the id, question, gold or answer. */
  q: z.string().max(200).optional(),
});
export type TaskFilter = z.infer<typeof TaskFilter>;

export const TaskQuery = TaskFilter.extend({
  sort: z.enum(["n", "id", "episode", "ability", "status", "score", "cause"]).default("n"),
  order: z.enum(["asc", "desc"]).default("asc"),
  page: z.coerce.number().int().min(1).default(1),
  size: z.coerce.number().int().min(1).max(500).default(50),
});
export type TaskQuery = z.infer<typeof TaskQuery>;

const EQUAL_COLUMNS = ["track", "status", "ability", "episode", "cause"] as const;

/** A filter as SQL. Every value that a user gave is a bound parameter. */
export function whereOf(filter: TaskFilter): { where: string; values: string[] } {
  const conditions: [sql: string, ...values: string[]][] = EQUAL_COLUMNS.flatMap((column) => {
    const value = filter[column];
    return value === undefined ? [] : [[`${column} = ?`, value]];
  });
  if (filter.slice) {
    const [name = "", ...value] = filter.slice.split(":");
    conditions.push(["EXISTS (SELECT 1 FROM json_each(slices) WHERE key = ? AND value = ?)", name, value.join(":")]);
  }
  if (filter.q) {
    conditions.push([
      "concat_ws(' ', id, question, gold, answer) LIKE ? ESCAPE '\\'",
      `%${filter.q.replace(/[\\%_]/g, "\\$&")}%`,
    ]);
  }
  return {
    where: conditions.map(([sql]) => sql).join(" AND ") || "1",
    values: conditions.flatMap(([, ...values]) => values),
  };
}
