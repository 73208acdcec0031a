import JSON5 from "json5";
import { InputError, isObject, type Place, textOf } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";

export const NO_VALUE = /^\s*(|-|nan|n\/?a|null|none|#n\/a)\s*$/i;

/** A number as a spreadsheet writes it in any locale. Anything else is returned as it is. */
export function numberIn(cell: unknown, isWhole: boolean, place: Place): unknown {
  if (typeof cell !== "string") return cell;
  if (NO_VALUE.test(cell)) return undefined;
  const text = cell
    .normalize("NFKC")
    .replace(/[\s'’$%]/g, "")
    .replace("−", "-");
  const grouped = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(text);
  if (grouped && isWhole) return Number(text.replace(/[.,]/g, ""));
  if (grouped && text.includes(",")) {
    const remedy = "Write it with a decimal point and no thousands separator.";
    throw new InputError(place, `the comma in "${cell}" could mark decimals or thousands.`, remedy);
  }
  // Of several marks, the last is the decimal one.
  const number = Number(text.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
  return Number.isNaN(number) ? cell : cell.includes("%") ? number / 100 : number;
}

/** A list or an object that a cell holds as JSON, or as Python prints it. */
export function nestedIn(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\s*[[{]/.test(cell)) return cell;
  for (const parse of [JSON.parse, JSON5.parse]) {
    try {
      return parse(cell);
    } catch {}
  }
  return cell;
}

const RIGHT = /^(true|yes|y|correct|right|pass(ed)?|wahr|vrai|verdadero)$/;
const WRONG = /^(false|no|n|incorrect|wrong|fail(ed)?|falsch|faux|falso)$/;
/** Words that only a judge would write, whatever their field is called. */
export const JUDGES_WORD = /^\s*((in)?correct|wrong|pass|fail)\s*$/i;
/** In a verdict's place, these say that the task could not be completed. */
export const ERROR_WORD = /^\s*(error|exception|timeout|timed.out)\b/i;

/** An object with one of these is a single verdict, with its reasons or confidence beside it. */
const OWN_FIELDS = ["label", "verdict", "judgment", "is_correct", "correct", "score"];

/** A judge's outcome as harnesses and spreadsheets spell it. Several votes give their mean. Undefined if it is none. */
export function verdictOf(value: unknown): boolean | number | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return value >= 0 && value <= 1 ? value : undefined;
  if (typeof value === "string") {
    // A judge may give its reasons on the lines after its word.
    const word = (value.trim().split("\n", 1)[0] ?? "").normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
    if (RIGHT.test(word) || WRONG.test(word)) return RIGHT.test(word);
    const number = Number(word.replace(/\s*%$/, "").replace(",", "."));
    return /\d/.test(word) ? verdictOf(word.endsWith("%") ? number / 100 : number) : undefined;
  }
  const own = isObject(value) && OWN_FIELDS.find((field) => field in value);
  if (own) return verdictOf(value[own]);
  const votes = isObject(value) || Array.isArray(value) ? Object.values(value) : [];
  return mean(votes.flatMap((vote) => verdictOf(vote) ?? []).map(Number)) ?? undefined;
}

/** The text of an error. A flag that is off, such as 0 or False, is none. */
export function errorOf(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const text = textOf(value);
  if (NO_VALUE.test(text) || verdictOf(text) === false || verdictOf(text) === 0 || text === "{}") return undefined;
  return verdictOf(text) ? "The harness marked this task as an error." : text;
}

/** Our word for one of the file's, by a mapping's table. */
export function lookUp<Value>(words: Record<string, Value> | undefined, word: unknown): Value | string | undefined {
  if (!words) return undefined;
  const text = textOf(word).trim();
  if (Object.hasOwn(words, text)) return words[text];
  return words["*"] === "*" ? text || undefined : words["*"];
}
