import { groupBy } from "@/lib/core/stats/group-by";
import { type Parameters, SEED, valueIn } from "./values";

/** The names on which some of these runs differ, counting a run that lacks one. */
export function varyingParameters(runs: readonly Parameters[]): string[] {
  const byName = groupBy(
    runs.flatMap((parameters) => Object.entries(parameters)),
    ([name]) => name,
  );
  return [...byName]
    .filter(([, pairs]) => pairs.length < runs.length || pairs.some(([, value]) => value !== pairs[0]?.[1]))
    .map(([name]) => name)
    .sort();
}

export const sameParameters = (one: Parameters, other: Parameters): boolean =>
  varyingParameters([one, other]).length === 0;

type ParameterChange = { name: string; reference: string | null; value: string | null };

export const parametersThatDiffer = (reference: Parameters, run: Parameters): ParameterChange[] =>
  varyingParameters([reference, run]).map((name) => ({
    name,
    reference: valueIn(reference, name),
    value: valueIn(run, name),
  }));

type Named = { system: string; reasoner: string | null };

/** Whether two runs are one setting under two seeds, so that a gap between them is noise and no finding. */
export const differOnlyInSeed = (reference: Named, run: Named, changes: readonly ParameterChange[]): boolean =>
  reference.system === run.system &&
  reference.reasoner === run.reasoner &&
  changes.length === 1 &&
  changes[0]?.name === SEED;
