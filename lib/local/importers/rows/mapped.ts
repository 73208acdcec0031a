import { type Formula, Settable } from "@/lib/core/benchmarks/mapping";
import { textOf } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import type { Cast } from "./cast";
import { lookUp, nestedIn, verdictOf } from "./cells";
import type { Found } from "./find";
import { compiled, type Getter, valuesAt } from "./formulas";
import { aboutValue, type Leaf } from "./header";
import { valueAt } from "./survey";

/** A row, and what has been worked out of its result so far. */
type Work = { found: Found; own: Fields };

/** Adds to a result what the mapping's rules say of its row. */
export function mapper(cast: Cast, header: Leaf[]): (found: Found, own: Fields) => void {
  const { derive = {}, set = {}, values = {}, slices = {}, measures = {}, facts } = cast.rules;
  const derived = new Map<string, Getter<Work>>();
  const getterOf = (name: string): Getter<Work> => {
    if (name === "(line)") return ({ found }) => found.place.line && found.place.line - 1;
    const role = Settable.options.find((known) => name === `(${known})`);
    if (role) return ({ own }) => own[role];
    const [field, stated] = [cast.find(name), aboutValue(header, [name])];
    return derived.get(name) ?? (({ found }) => (field && valueAt(found, field)) ?? found.around[name] ?? stated);
  };
  for (const [name, formula] of Object.entries(derive)) derived.set(name, compiled(formula, getterOf));

  const compile = (formulas: Record<string, Formula | undefined>) =>
    Object.entries(formulas).flatMap(([name, formula]) => (formula ? { name, get: compiled(formula, getterOf) } : []));
  const [formulas, ofSlices, ofMeasures] = [compile(set), compile(slices), compile(measures)];
  const words: Record<string, Record<string, unknown> | undefined> = { track: values.track, ability: values.ability };
  const settings = Settable.options
    .map((role) => ({ role, get: formulas.find(({ name }) => name === role)?.get }))
    .filter(({ role, get }) => get ?? words[role]);
  return (found, own) => {
    const work = { found, own };
    const add = (group: string, name: string, value: unknown): void => {
      if (value !== undefined) own[group] = { ...(own[group] as Fields), [name]: value };
    };
    for (const { role, get } of settings) {
      const value = readAs(role, get?.(work)) ?? own[role];
      own[role] = words[role] ? lookUp(words[role], value) : value;
    }
    for (const { name, get } of ofSlices) add("slices", name, get(work));
    for (const { name, get } of ofMeasures) add("measures", name, asMeasure(get(work)));
    const texts = facts?.flatMap((path) => valuesAt(found.fields, path));
    if (texts && (texts.length || facts?.length === 0)) own.facts = texts.map((text) => ({ text: textOf(text) }));
  };
}

function asMeasure(value: unknown): number | undefined {
  const number = Number.isNaN(Number(value)) ? Number(verdictOf(value)) : Number(value);
  return Number.isFinite(number) ? number : undefined;
}

/** A formula gives text, and two roles hold something else. */
function readAs(role: string, value: unknown): unknown {
  if (role === "unanswerable") return value ? true : undefined;
  if (role !== "retrieved") return value;
  const list = nestedIn(value);
  return Array.isArray(list) && list.every((item) => typeof item === "string") ? list : undefined;
}
