import type { Choice } from "./field";
import { formatDate } from "./format";

type NamedRun = { id: string; label: string; owner?: string; createdAt?: Date };

/** Runs as a picker's choices. Those of one name gain their owner, their date and their id, as far as it takes to tell them apart. */
export function runChoices(runs: readonly NamedRun[]): Choice[] {
  const details: ((run: NamedRun) => string | undefined)[] = [
    ({ owner }) => owner && `by ${owner}`,
    ({ createdAt }) => createdAt && formatDate(createdAt),
    ({ id }) => id.slice(0, 6),
  ];
  let labelled = [...runs];
  for (const detailOf of details) {
    const seen = new Map<string, Set<string | undefined>>();
    for (const run of labelled) seen.set(run.label, (seen.get(run.label) ?? new Set()).add(detailOf(run)));
    labelled = labelled.map((run) =>
      (seen.get(run.label)?.size ?? 0) > 1 ? { ...run, label: `${run.label} · ${detailOf(run)}` } : run,
    );
  }
  return labelled.map(({ id, label }) => ({ value: id, label }));
}
