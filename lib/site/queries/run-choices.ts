import type { BaselineRun } from "@/lib/core/boards";
import { type Nameable, StoredParameters } from "@/lib/core/parameters";
import { PUBLIC_RUNS } from "@/lib/site/publication";
import { catalog } from "@/lib/site/store/catalog";
import type { RunView } from "./run";
import { standingsOf } from "./standing";

/** The baselines that fit any of the run's tracks, as its owner sees them, even when an admin asks. */
export async function baselinesFor(run: RunView): Promise<BaselineRun[]> {
  const standings = await standingsOf({ user: { id: run.ownerId, name: run.owner, role: "member" } }, run);
  return [...new Map(standings.flatMap(({ choices }) => choices).map((choice) => [choice.run, choice])).values()];
}

export type Successor = Nameable & { id: string; createdAt: Date };

/** The runs that may take this one's place. None is superseded itself, so no two can replace each other. */
export async function successorsOf({ id, ownerId, publishedAt, scoring }: RunView): Promise<Successor[]> {
  if (!publishedAt || !scoring) return [];
  const { benchmark } = scoring.report;
  const runs = await catalog().run.findMany({
    where: { ...PUBLIC_RUNS, ownerId, id: { not: id }, supersededById: null, current: { benchmark } },
    select: { id: true, createdAt: true, current: { select: { system: true, parameters: true } } },
    orderBy: { createdAt: "desc" },
  });
  return runs.flatMap(({ current, ...run }) =>
    current ? { ...run, system: current.system, parameters: StoredParameters.parse(current.parameters) } : [],
  );
}
