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
  const isWorded = (value: string): boolean => !id || /\p{L} \p{L}/u.test(value);
  const text = said || Object.values(memory).map(textOf).filter(isWorded).join(" ");
  const dated = said && memory.timestamp ? `${textOf(memory.timestamp)}: ${text}` : text;
  return id ? { id, text: dated } : dated;
}

/** An id that could be the key's. A memory system's own are UUIDs or hashes. */
const hasKeyLikeId = (item: Item): boolean => typeof item !== "string" && !/[\da-f-]{32}/.test(item.id ?? "");
export const namesWhatItFound = (cast: Cast): boolean =>
  cast.has("retrievedIds") || cast.of("retrieved").some(({ samples }) => samples.flat().map(itemOf).some(hasKeyLikeId));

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
    const isOurs = !cast.isLog && cast.of("retrieved")[0]?.name === "retrieved";
    if (isOurs || lists[0] === undefined || typeof lists[0] === "string") return lists[0];
  }
  const items = lists.flat().map(itemOf).filter(Boolean);
  const ids = idLists.flat().map(textOf).filter(Boolean);
  const arePaired = items.length === ids.length && items.every((item) => typeof item === "string");
  const withIds = ids.map((id, at) => ({ id, text: arePaired ? textOf(items[at]) : "" }));
  const all: Retrieved = arePaired ? withIds : [...withIds, ...items];
  // Under a cutoff such as `top_10`, the reasoner saw only that many of what the search returned.
  return all.slice(0, Number(cutoffIn(label) ?? cast.guide.mapping.retrievedAtMost ?? Infinity));
}
