import { isObject, type Retrieved, type Role, textOf } from "@/lib/core/bundle";
import type { Cast } from "./cast";
import { nestedIn } from "./cells";
import type { Found } from "./find";
import { cutoffIn } from "./header";
import type { Sheet } from "./sheets";
import { valueAt } from "./survey";

type Item = Exclude<Retrieved, string>[number];

/** One retrieved memory. Its date goes before it, as mem0's harness shows it to the reasoner. */
function itemOf(memory: unknown): Item {
  if (!isObject(memory)) return textOf(memory);
  const id = textOf(memory.id ?? memory.corpus_id ?? memory.dia_id ?? memory.memory_id) || undefined;
  const said = textOf(memory.memory ?? memory.text ?? memory.content ?? memory.fact);
  const words = (): string[] => Object.values(memory).map(textOf);
  const text =
    said ||
    words()
      .filter((word) => !id || /\p{L} \p{L}/u.test(word))
      .join(" ");
  const dated = said && memory.timestamp ? `${textOf(memory.timestamp)}: ${text}` : text;
  return id ? { id, text: dated } : dated;
}

/** Whether a search's results have ids that could be the key's. A memory system's own are UUIDs or hashes. */
export const namesWhatItFound = (cast: Cast): boolean =>
  cast.has("retrievedIds") ||
  cast
    .of("retrieved")
    .flatMap(({ samples }) => samples.flat().map(itemOf))
    .some((item) => typeof item !== "string" && !/[\da-f-]{32}/.test(item.id ?? ""));

/** All that memory handed over for a row. Ids alone become items with no text, for the key or a store to fill in. */
export function retrievedIn(found: Found, { cast, label }: Sheet, isCell: boolean): unknown {
  if (!cast.has("retrieved") && !cast.has("retrievedIds")) return undefined;
  const listsOf = (role: Role): unknown[] =>
    cast.of(role).flatMap((field) => {
      const value = valueAt(found, field);
      return value === undefined || (isCell && value === "") ? [] : [isCell ? nestedIn(value) : value];
    });
  const [lists, idLists] = [listsOf("retrieved"), listsOf("retrievedIds")];
  if (idLists.length === 0 && lists.length <= 1) {
    const isOurs = !cast.rules && cast.of("retrieved")[0]?.name === "retrieved";
    if (isOurs || lists[0] === undefined || typeof lists[0] === "string") return lists[0];
  }
  const items = lists.flat().map(itemOf).filter(Boolean);
  const ids = idLists.flat().map(textOf).filter(Boolean);
  const arePaired = items.length === ids.length && items.every((item) => typeof item === "string");
  const all: Retrieved = [
    ...ids.map((id, at) => ({ id, text: arePaired ? textOf(items[at]) : "" })),
    ...(arePaired ? [] : items),
  ];
  // Under a cutoff such as `top_10`, the reasoner saw only that many of what the search returned.
  return all.slice(0, Number(cutoffIn(label) ?? cast.guide.mapping.retrievedAtMost ?? Infinity));
}
