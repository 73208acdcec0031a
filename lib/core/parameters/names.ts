import { groupBy } from "@/lib/core/stats/group-by";
import { varyingParameters } from "./differences";
import { type Parameters, SEED, valueIn, valuesOf } from "./values";

export type Nameable = { system: string; parameters: Parameters };

/** A name holds this many parameters, and more only where those leave two runs alike. */
const USUAL_PARAMETERS = 3;
const LONGEST_VALUE = 40;

/** The parameters that tell these runs apart. Those with few values are preferred: a budget says more than a folder that differs for each run. */
export function tellingParameters(runs: readonly Parameters[]): string[] {
  const ordered = varyingParameters(runs)
    .map((name) => ({ name, values: valuesOf(runs, name).length }))
    .sort((a, b) => a.values - b.values);
  const kinds = (names: readonly string[]): number =>
    new Set(runs.map((parameters) => JSON.stringify(names.map((name) => valueIn(parameters, name))))).size;
  const telling: string[] = [];
  for (const { name } of ordered)
    if (telling.length < USUAL_PARAMETERS || kinds([...telling, name]) > kinds(telling)) telling.push(name);
  return telling.sort((a, b) => Number(a === SEED) - Number(b === SEED) || a.localeCompare(b, "en"));
}

/** Long values, such as paths and prompts, tend to differ at an end. */
const shortened = (value: string): string =>
  value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE / 2)}…${value.slice(1 - LONGEST_VALUE / 2)}` : value;

/**
 * Names any of these runs by its system, and by what sets it apart from the others of that system, as in
 * "Notes · budget=2000, seed=1". Every label, picker, chart and export takes a run's name from here.
 */
export function namerOf(runs: readonly Nameable[]): (run: Nameable) => string {
  const namesakes = groupBy(runs, ({ system }) => system);
  const telling = new Map(
    Array.from(namesakes, ([system, group]) => [system, tellingParameters(group.map(({ parameters }) => parameters))]),
  );
  return ({ system, parameters }) => {
    const pairs = (telling.get(system) ?? []).flatMap((name) => {
      const value = valueIn(parameters, name);
      return value === null ? [] : `${name}=${shortened(value)}`;
    });
    return pairs.length ? `${system} · ${pairs.join(", ")}` : system;
  };
}

/** For runs that are printed one after another, of which there may be only one. */
export const namerOfListed = (runs: readonly Nameable[]): ((run: Nameable) => string) =>
  runs.length > 1 ? namerOf(runs) : nameAlone;

/** For a run that stands alone, as in a title or the history. It is named beside its system with nothing set. */
export const nameAlone = (run: Nameable): string => namerOf([run, { system: run.system, parameters: {} }])(run);
