import { type Benchmark, type Metric, metricsOf, type Track, trackOf } from "@/lib/core/benchmarks";
import { type Contender, figureOf, type Measure } from "@/lib/core/boards";
import { confoundsOf, type Difference, differencesBySums, differencesByTasks } from "@/lib/core/boards/comparison";
import type { Trust } from "@/lib/core/bundle";
import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { contendersOf } from "./board-contenders";
import { packOf } from "./pack";
import { findRun, type RunView, type ScoringView } from "./run";

export const MOST_COMPARED = 6;

export type ComparedRun = RunView & { scoring: ScoringView };

/** Another run against the first, on one track. */
export type Matchup = {
  run: ComparedRun;
  differences: Difference[];
  confounds: string[];
  sameTasks: boolean;
  trust: Trust;
};
export type TrackComparison = Measure & { metrics: Metric[]; matchups: Matchup[] };

/** The runs that the viewer may open and that have been scored. To the viewer, the others do not exist. */
export async function comparedRuns(viewer: Viewer, ids: readonly string[]): Promise<ComparedRun[]> {
  const runs = await Promise.all(ids.slice(0, MOST_COMPARED).map((id) => findRun(viewer, id)));
  return runs.flatMap((run) => (run?.scoring ? { ...run, scoring: run.scoring } : []));
}

async function differencesOf(runs: [ComparedRun, ComparedRun], measure: Measure): Promise<Difference[]> {
  if (runs.some(({ scoring }) => !scoring.canSeeTasks)) return [];
  const packs = await Promise.all(runs.map(packOf));
  const [first = [], second = []] = packs.map(({ overview }) => overview.values(measure.track.id, measure.metric.id));
  return differencesByTasks(first, second, measure.metric);
}

async function compareOn(
  viewer: Viewer,
  runs: ComparedRun[],
  track: Track,
  wanted?: string,
): Promise<TrackComparison[]> {
  const listings = runs.map((run) => ({ ...run, run: run.id, scoring: run.scoring.id, isPublic: false }));
  const [first, ...others] = await contendersOf(viewer, listings, track.id);
  const [lead] = runs;
  if (!lead || !first) return [];
  const { benchmark } = lead.scoring;
  const has = (contender: Contender, { id }: Metric): boolean => figureOf(contender, id) !== undefined;
  const metrics = metricsOf(benchmark, track).filter(
    (metric) => metric.listed && has(first, metric) && others.some((other) => has(other, metric)),
  );
  const metric = metrics.find(({ id }) => id === wanted) ?? metrics[0];
  if (!metric) return [];
  const measure = { benchmark, track, metric };
  const matchups: Matchup[] = [];
  for (const run of runs) {
    const other = others.find((contender) => contender.run === run.id && has(contender, metric));
    if (!other) continue;
    const differences = differencesBySums(first, other, measure) ?? (await differencesOf([lead, run], measure));
    const sameTasks = [first, other].every(
      (contender) => figureOf(contender, metric.id)?.n === differences[0]?.difference.n,
    );
    const rescored = [first, other].every(({ report }) => report.metrics[metric.id]?.trust === "rescored");
    matchups.push({
      run,
      differences,
      sameTasks,
      trust: rescored ? "rescored" : "checked",
      confounds: confoundsOf(first, other, measure),
    });
  }
  return [{ ...measure, metrics, matchups }];
}

/** Every track that the first run shares with another of its benchmark, by `metric` where the track has it. */
export async function compareRuns(
  viewer: Viewer,
  runs: readonly ComparedRun[],
  metric?: string,
): Promise<TrackComparison[]> {
  const scoring = runs[0]?.scoring;
  if (!scoring) return [];
  const alike = runs.filter((run) => run.scoring.report.benchmark === scoring.report.benchmark);
  const tracks = scoring.report.tracks.flatMap(({ track }) => trackOf(scoring.benchmark, track) ?? []);
  return (await Promise.all(tracks.map((track) => compareOn(viewer, alike, track, metric)))).flat();
}

export type Candidate = {
  id: string;
  system: string;
  reasoner: string | null;
  benchmark: string | null;
  synthetic: boolean;
};

/** The newest runs that could be added: those of one benchmark, once a first run has settled which. */
export async function candidateRuns(viewer: Viewer, benchmark?: Benchmark["id"] | null): Promise<Candidate[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [listedRuns(viewer), { current: { is: { benchmark } } }] },
    select: { id: true, current: { select: { system: true, reasoner: true, benchmark: true, synthetic: true } } },
    orderBy: { createdAt: "desc" },
    take: 300,
  });
  return runs.flatMap(({ id, current }) => (current ? { id, ...current } : []));
}
