import type { Result, Retrieved } from "@/lib/core/bundle";
import { NAMED } from "./names";

type TextOf = (id: string) => string | undefined;

/** A list of ids among a row's other fields. Numbers may be anything, so they count only under a name that says so. */
function listedIn(metadata: Result["metadata"] = {}, textOf: TextOf): string[] | undefined {
  const lists = Object.entries(metadata).flatMap(([name, value]) => {
    if (!Array.isArray(value) || value.length === 0 || NAMED.expected(name)) return [];
    const ids = value.map(String);
    const isNamed = NAMED.retrieved(name);
    const fits = (isNamed || ids.every((id) => /\D/.test(id))) && ids.every((id) => textOf(id) !== undefined);
    return fits ? { ids, isNamed } : [];
  });
  return (lists.find(({ isNamed }) => isNamed) ?? lists[0])?.ids;
}

/** What a task retrieved, with the words of each entry that it gives only by id. */
export function resolveRetrieved({ retrieved, metadata }: Result, textOf: TextOf): Retrieved | undefined {
  const items = retrieved ?? listedIn(metadata, textOf);
  if (!Array.isArray(items)) return items;
  return items.map((item) => {
    const id = typeof item === "string" ? item : item.text ? undefined : item.id;
    const text = id === undefined ? undefined : textOf(id);
    return text === undefined ? item : { id, text };
  });
}
