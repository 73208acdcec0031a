import type { Formula } from "@/lib/core/benchmarks/mapping";
import { isObject, textOf } from "@/lib/core/bundle";
import { asIdPart } from "../text-ids";
import { lookUp } from "./cells";

/** Gives a value for a row. Undefined if the row has none. */
export type Getter<Row> = (row: Row) => unknown;

/** A mapping's formula as a function of a row. `getterOf` says how a name in a template is looked up. */
export function compiled<Row>(formula: Formula, getterOf: (name: string) => Getter<Row>): Getter<Row> {
  if (typeof formula === "string") return filler(formula, getterOf);
  const { match, plus, per, modulo, values } = formula;
  const [from, divisor] = [filler(formula.from, getterOf), filler(per ?? "1", getterOf)];
  const pattern = match && new RegExp(match);
  return (row) => {
    let value: string | number | undefined = from(row);
    const found = pattern && value?.match(pattern);
    if (pattern) value = (found && (found[1] ?? found[0]).trim()) || undefined;
    if (plus !== undefined || per || modulo) {
      const whole = Math.floor((Number(value) + (plus ?? 0)) / Number(divisor(row))) % (modulo ?? Infinity);
      value = Number.isFinite(whole) ? whole : undefined;
    }
    return values ? lookUp(values, value) : value;
  };
}

/** A template has no value if a field that it names has none. Beside other text, several words stand as their hash. */
function filler<Row>(template: string, getterOf: (name: string) => Getter<Row>): (row: Row) => string | undefined {
  const pieces = template.split(/\{([^}]+)\}/).map((piece, at) => (at % 2 ? piece.split("|").map(getterOf) : piece));
  const isAlone = pieces.filter(Boolean).length === 1;
  return (row) => {
    let text = "";
    for (const piece of pieces) {
      if (typeof piece === "string") text += piece;
      else {
        const value = piece.reduce((first, getter) => first || textOf(getter(row)), "");
        if (!value) return undefined;
        text += isAlone ? value : asIdPart(value);
      }
    }
    return text;
  };
}

/** The values at a path with dots, through any lists on the way. */
export const valuesAt = (record: unknown, path: string | undefined): unknown[] =>
  (path?.split(".") ?? []).reduce(
    (values: unknown[], name) => values.flatMap((value) => (isObject(value) ? (value[name] ?? []) : [])),
    path ? [record] : [],
  );
