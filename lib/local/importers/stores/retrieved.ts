import type { Result, Retrieved } from "@/lib/core/bundle";
import { NAMED } from "./names";

type TextOf = (id: string) => string | undefined;

/** A list of ids among a row's other fields. Numbers may be anything, so they count only under a name that says so. */
export function listedIn(
  metadata: Result["metadata"] = {},
  textOf: TextOf,
): { field: string; ids: string[] } | undefined {
  const lists = Object.entries(metadata).flatMap(([field, value]) => {
    if (!Array.isArray(value) || value.length === 0 || NAMED.expected(field)) return [];
    const ids = value.map(String);
    const fits =
      (NAMED.retrieved(field) || ids.every((id) => /\D/.test(id))) && ids.every((id) => textOf(id) !== undefined);
    return fits ? { field, ids } : [];
  });
  return lists.find(({ field }) => NAMED.retrieved(field)) ?? lists[0];
}

/** What a task retrieved, with the words of each entry that it gives only by id. */
export function resolveRetrieved(items: Retrieved | undefined, textOf: TextOf): Retrieved | undefined {
  if (!Array.isArray(items)) return items;
  return items.map((item) => {
    const id = typeof item === "string" ? item : item.text ? undefined : item.id;
    const text = id === undefined ? undefined : textOf(id);
    return text === undefined ? item : { id, text };
  });
}
