import { type Metric, metricsOf, type Track, trackOf } from "@/lib/core/benchmarks";
import { figureOf, type Measure } from "@/lib/core/boards";
import {
  type ComparedRunName,
  type Comparison,
  confoundsOf,
  countMoves,
  differencesBySums,
  differencesByTasks,
  pairRuns,
  type RunComparison,
  type TrackComparison,
} from "@/lib/core/comparison";
import { namerOf, parametersThatDiffer } from "@/lib/core/parameters";
import type { FoldedValue } from "@/lib/core/stats";
import { regressionsOn } from "./regressions";
import { movesOn, type Side } from "./side";

/** The listed metrics on which both runs have a figure, the track's headline first. */
export function sharedMetrics(reference: Side, run: Side, track: Track): Metric[] {
  const has = ({ contenders }: Side, { id }: Metric): boolean => {
    const contender = contenders.get(track.id);
    return contender !== undefined && figureOf(contender, id) !== undefined;
  };
  if (reference.report.benchmark !== run.report.benchmark) return [];
  return metricsOf(
    reference.benchmark,
    track,
    reference.report.tracks.filter((report) => report.track === track.id),
  ).filter((metric) => metric.listed && has(reference, metric) && has(run, metric));
}

function compareOn(reference: Side, run: Side, measure: Measure): TrackComparison | null {
  const { track, metric } = measure;
  const [before, after] = [reference.contenders.get(track.id), run.contenders.get(track.id)];
  if (!before || !after) return null;
  const valuesOf = ({ pack }: Side): FoldedValue[] => pack?.overview.values(track.id, metric.id) ?? [];
  const found =
    differencesBySums(before, after, measure) ?? differencesByTasks(valuesOf(reference), valuesOf(run), metric);
  if (!found) return null;
  const figures = [before, after].map(({ report }) => report.metrics[metric.id]);
  const moves = movesOn(reference, run, track.id);
  return {
    track: track.id,
    metric: metric.id,
    trust: figures.every((figure) => figure?.trust === "rescored") ? "rescored" : "checked",
    ...found.whole,
    abilities: found.abilities,
    confounds: confoundsOf(before, after, measure),
    sameTasks: figures.every((figure) => figure?.n === found.whole.difference.n),
    moves: moves && countMoves(moves),
    funnels: { reference: before.report.funnel ?? null, run: after.report.funnel ?? null },
  };
}

const nameOf = ({ id, report: { system, reasoner, synthetic } }: Side): ComparedRunName => ({
  id,
  system,
  reasoner,
  synthetic,
});

/** The one comparison behind the page, the API and the CLI. Each track goes by `metricId` if both runs have that. */
export function compareSides(reference: Side, run: Side, metricId?: string): RunComparison {
  const { benchmark } = reference;
  const tracks: TrackComparison[] = [];
  const regressions: string[] = [];
  for (const track of reference.report.tracks.flatMap((report) => trackOf(benchmark, report.track) ?? [])) {
    const metrics = sharedMetrics(reference, run, track);
    const metric = metrics.find(({ id }) => id === metricId) ?? metrics[0];
    const compared = metric ? compareOn(reference, run, { benchmark, track, metric }) : null;
    if (compared) tracks.push(compared);
    regressions.push(...regressionsOn(reference, run, { track, wanted: metricId, compared }));
  }
  return {
    reference: nameOf(reference),
    run: nameOf(run),
    parameters: parametersThatDiffer(reference.report.parameters, run.report.parameters),
    tracks,
    moves: countMoves(tracks.flatMap(({ moves }) => moves ?? [])),
    regressions,
  };
}

/** Every run of the reference's upload against its counterpart in the new one. Both lists start with their lead. */
export function compareUploads(references: readonly Side[], runs: readonly Side[], metricId?: string): Comparison {
  const pairs = pairRuns(references, runs);
  const [lead, ...others] = pairs.flatMap(([reference, run]) => (run ? compareSides(reference, run, metricId) : []));
  if (!lead) throw new Error("An upload always yields a run.");
  if (pairs.length === 1) return lead;
  const [nameBefore, nameNow] = [
    namerOf(references.map(({ report }) => report)),
    namerOf(runs.map(({ report }) => report)),
  ];
  const names = pairs.flatMap(([, run]) => (run ? nameNow(run.report) : []));
  const regressions = [
    ...[lead, ...others].flatMap(({ regressions: found }, at) => found.map((text) => `${names[at]}, ${text}`)),
    ...pairs.flatMap(([{ report }, run]) =>
      run ? [] : `The new upload has no run in place of ${nameBefore(report)}.`,
    ),
  ];
  return { ...lead, regressions, others };
}
