import { type Funnel, type FunnelFigures, Miss, type MissCounts, Stage } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { countsIn } from "@/lib/core/stats/counts";
import { groupBy } from "@/lib/core/stats/group-by";

function pooledFigures(parts: readonly FunnelFigures[]): FunnelFigures {
  const tasks = total(parts.map((part) => part.tasks));
  const stages: FunnelFigures["stages"] = {};
  // A track that does not record a stage loses no task at it.
  let left = parts.map(({ told }) => told);
  for (const stage of Stage.options.filter((known) => parts.some((part) => part.stages[known]))) {
    left = parts.map((part, at) => part.stages[stage]?.tasks ?? left[at] ?? 0);
    const won = parts.flatMap((part) => {
      const cost = part.stages[stage]?.cost ?? null;
      return cost === null ? [] : cost * part.tasks;
    });
    stages[stage] = { tasks: total(left), cost: won.length ? total(won) / tasks : null };
  }
  return { tasks, told: total(parts.map(({ told }) => told)), stages };
}

/** One funnel over those of a run's tracks that have one. */
export function funnelOver(tracks: readonly { funnel?: Funnel }[]): Funnel | undefined {
  const funnels = tracks.flatMap(({ funnel }) => funnel ?? []);
  if (funnels.length < 2) return funnels[0];
  const byAbility = groupBy(
    funnels.flatMap(({ abilities }) => Object.entries(abilities)),
    ([id]) => id,
  );
  const abilities = Array.from(byAbility, ([id, parts]) => [id, pooledFigures(parts.map(([, part]) => part))] as const);
  return { ...pooledFigures(funnels), abilities: Object.fromEntries(abilities) };
}

export type FunnelStep = { stage: Stage; tasks: number; lost: number; cost: number | null };

/** The recorded stages in order, each with the number of tasks that it lost. */
export function stepsOf({ told, stages }: FunnelFigures): FunnelStep[] {
  let before = told;
  return Stage.options.flatMap((stage) => {
    const figures = stages[stage];
    if (!figures) return [];
    const lost = before - figures.tasks;
    before = figures.tasks;
    return { stage, lost, ...figures };
  });
}

/** The failures of a run's tracks together, by what kind of wrong they are. */
export function missesOver(tracks: readonly { misses?: MissCounts }[]): MissCounts {
  return countsIn(Miss.options, (miss) => total(tracks.map(({ misses }) => misses?.[miss] ?? 0)));
}
