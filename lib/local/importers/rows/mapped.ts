import { type Formula, Settable } from "@/lib/core/benchmarks/mapping";
import { textOf } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import type { Cast } from "./cast";
import { lookUp, nestedIn, verdictOf } from "./cells";
import type { Found } from "./find";
import { compiled, type Getter, valuesAt } from "./formulas";
import { aboutValue } from "./header";
import { valueAt } from "./survey";

/** A row, and what has been worked out of its result so far. */
type Work = { found: Found; own: Fields };

/** Adds to a result what the mapping's rules say of its row. */
export function mapper(cast: Cast, headers: Fields[]): (found: Found, own: Fields) => void {
  const { derive = {}, set = {}, values = {}, slices = {}, measures = {}, facts } = cast.rules ?? {};
  const derived = new Map<string, Getter<Work>>();
  const getterOf = (name: string): Getter<Work> => {
    if (name === "(line)") return ({ found }) => found.place.line && found.place.line - 1;
    const role = Settable.options.find((known) => name === `(${known})`);
    if (role) return ({ own }) => own[role];
    const [field, stated] = [cast.find(name), aboutValue(headers, [name])];
    return derived.get(name) ?? (({ found }) => (field && valueAt(found, field)) ?? found.around[name] ?? stated);
  };
  for (const [name, formula] of Object.entries(derive)) derived.set(name, compiled(formula, getterOf));

  const steps: ((work: Work) => void)[] = [];
  for (const role of Settable.options) {
    const formula = set[role] === undefined ? undefined : compiled(set[role], getterOf);
    const words = role === "track" || role === "ability" ? values[role] : undefined;
    const read = READ_AS[role] ?? ((value) => value);
    if (formula || words)
      steps.push((work) => {
        const value = read(formula?.(work)) ?? work.own[role];
        work.own[role] = words ? lookUp(words, value) : value;
      });
  }
  const addEach = (group: string, formulas: Record<string, Formula>, read: (value: unknown) => unknown): void => {
    for (const [id, formula] of Object.entries(formulas)) {
      const getter = compiled(formula, getterOf);
      steps.push((work) => {
        const value = read(getter(work));
        if (value !== undefined) work.own[group] = { ...(work.own[group] as Fields), [id]: value };
      });
    }
  };
  addEach("slices", slices, (value) => value);
  addEach("measures", measures, asMeasure);
  if (facts)
    steps.push(({ found, own }) => {
      const texts = facts.flatMap((path) => valuesAt(found.fields, path));
      if (texts.length || facts.length === 0) own.facts = texts.map((text) => ({ text: textOf(text) }));
    });
  return (found, own) => {
    for (const step of steps) step({ found, own });
  };
}

function asMeasure(value: unknown): number | undefined {
  const number = Number.isNaN(Number(value)) ? Number(verdictOf(value)) : Number(value);
  return Number.isFinite(number) ? number : undefined;
}

/** A formula gives text, and these fields hold something else. */
const READ_AS: Record<string, (value: unknown) => unknown> = {
  unanswerable: (value) => (value ? true : undefined),
  retrieved: (value) => {
    const list = nestedIn(value);
    return Array.isArray(list) && list.every((item) => typeof item === "string") ? list : undefined;
  },
};
