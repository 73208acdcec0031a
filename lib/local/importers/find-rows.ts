import { isObject, type Place, textOf } from "@/lib/core/bundle";
import { type Fields, valueAt } from "./answer-fields";

/** `group` is what the file calls the conversation that the row belongs to. */
export type Found = { fields: Fields; group?: string; place: Place };

/** Where an object has one of these lists, its other fields only repeat or sum the rows. */
const ROW_LISTS = ["qa", "qa_results", "responses", "detailed_results", "individual_results", "evaluations", "results"];

const GROUP_FIELDS = ["sample_id", "conversation_id", "conv_id", "conv_idx", "conversation_idx"];

/** Every row of a document, wherever it keeps them. */
export function findRows(document: unknown, file: string, isRow: (object: Fields) => boolean): Generator<Found> {
  function* within(value: unknown, path: string, group?: string): Generator<Found> {
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        const holdsRows = isObject(item) && !isRow(item);
        yield* within(item, `${path}[${index}]`, group ?? (holdsRows ? String(index) : undefined));
      }
    }
    if (!isObject(value)) return;
    const named = textOf(valueAt(value, ...GROUP_FIELDS)) || group;
    if (isRow(value)) {
      yield { fields: value, group: named, place: { file, path } };
      return;
    }
    const inside = (name: string, own?: string): Generator<Found> =>
      within(value[name], path ? `${path}.${name}` : name, named ?? own);
    for (const list of ROW_LISTS) {
      const rows = [...inside(list)];
      if (rows.length) return yield* rows;
    }
    for (const name of Object.keys(value)) if (!ROW_LISTS.includes(name)) yield* inside(name, name);
  }
  return within(document, "");
}
