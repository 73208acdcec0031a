import { InputError, isObject, type Place, parseRecord, Result, textOf } from "@/lib/core/bundle";
import { structured } from "@/lib/core/scoring/graders/text";
import { verdictOf } from "../verdict";
import type { Columns } from "./columns";

const USAGE = new Set(["inputTokens", "outputTokens", "costUsd", "seconds"]);
const WHOLE = new Set(["trial", "step", "inputTokens", "outputTokens"]);
const NUMERIC = new Set([...WHOLE, ...USAGE, "reward", "verdict"]);
/** Lists and objects, which a cell holds as JSON. */
const NESTED = new Set([
  "gold",
  "retrieved",
  "options",
  "protected",
  "required",
  "facts",
  "slices",
  "evidence",
  "usage",
  "checks",
  "measures",
  "factProbes",
]);
const NO_VALUE = /^(|-|nan|n\/?a|null|none|#n\/a)$/i;

/** A number as a spreadsheet writes it in any locale. Anything else is returned as it is. */
function numberIn(cell: string, field: string, place: Place): number | string {
  const text = cell
    .normalize("NFKC")
    .replace(/[\s'’$%]/g, "")
    .replace("−", "-");
  const grouped = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(text);
  if (grouped && WHOLE.has(field)) return Number(text.replace(/[.,]/g, ""));
  if (grouped && text.includes(",")) {
    const remedy = "Write it with a decimal point and no thousands separator.";
    throw new InputError(place, `the comma in "${cell}" could mark decimals or thousands.`, remedy);
  }
  // Of several marks, the last is the decimal one.
  const number = Number(text.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
  return Number.isNaN(number) ? cell : cell.includes("%") ? number / 100 : number;
}

function fieldValue(field: string, value: unknown, isCell: boolean, place: Place): unknown {
  if (typeof value !== "string") return value;
  if (NUMERIC.has(field)) {
    if (NO_VALUE.test(value.trim())) return undefined;
    const read = numberIn(value, field, place);
    return field === "verdict" || field === "reward" ? (verdictOf(read) ?? read) : read;
  }
  // An empty answer is a wrong one, and no gap.
  if (!isCell || field === "answer") return value;
  if (value === "" || (field === "error" && (NO_VALUE.test(value) || verdictOf(value) === false))) return undefined;
  if (field === "unanswerable") return verdictOf(value) ?? value;
  return NESTED.has(field) ? structured(value) : value;
}

/** A row as a result. Columns that hold no known field keep their names, and so are a bundle's fields or metadata. */
export function resultOf(row: unknown, columns: Columns, isCell: boolean, place: Place): Result {
  if (!isObject(row)) return parseRecord(Result, row, place);
  const taken = new Set<string>(columns.values());
  const fields = new Map<string, unknown>();
  const usage = new Map<string, unknown>();
  for (const [column, value] of Object.entries(row)) {
    const field = columns.get(column) ?? (taken.has(column) ? `${column} column` : column);
    (USAGE.has(field) ? usage : fields).set(field, fieldValue(field, value, isCell, place));
  }
  if (usage.size) fields.set("usage", Object.fromEntries(usage));
  if (isCell && /^(total|sum|mean|average|overall):?$/i.test(textOf(fields.get("task"))) && !fields.get("answer"))
    throw new InputError(place, "this row sums the table up, and is no task.", "Remove it: the server does the sums.");
  return parseRecord(Result, Object.fromEntries(fields), place);
}
