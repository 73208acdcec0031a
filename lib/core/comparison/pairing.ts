import { type Parameters, sameParameters } from "@/lib/core/parameters";

type Named = { part: string | null; system: string; report: { parameters: Parameters } };

/**
 * Pairs the runs of two uploads: by system and parameters, then by system, then by where they lie in the files, and what is left in order.
 * A reference run is paired with undefined if the new upload has too few.
 */
export function pairRuns<Run extends Named>(
  references: readonly Run[],
  runs: readonly Run[],
): [Run, Run | undefined][] {
  const free = new Set(runs);
  const partners = new Map<Run, Run>();
  const isSameSetting = (a: Run, b: Run): boolean =>
    a.system === b.system && sameParameters(a.report.parameters, b.report.parameters);
  const alike: ((a: Run, b: Run) => boolean)[] = [
    (a, b) => a.part === b.part && isSameSetting(a, b),
    isSameSetting,
    (a, b) => a.part === b.part && a.system === b.system,
    (a, b) => a.system === b.system,
    (a, b) => a.part === b.part,
    () => true,
  ];
  for (const isAlike of alike) {
    for (const reference of references) {
      const run = partners.has(reference) ? undefined : [...free].find((other) => isAlike(reference, other));
      if (run && free.delete(run)) partners.set(reference, run);
    }
  }
  return references.map((reference) => [reference, partners.get(reference)]);
}
