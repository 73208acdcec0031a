import { type Metric, metricsOf, type Track, trackOf } from "@/lib/core/benchmarks";
import {
  type BaselineRun,
  baselineRun,
  boardOf,
  canBeBaseline,
  type Gain,
  gainOver,
  type Listing,
  metricsWithGains,
  type Ranking,
  rowsOf,
  type Unranked,
} from "@/lib/core/boards";
import type { RunReport, TrackReport } from "@/lib/core/bundle";
import type { Viewer } from "@/lib/site/auth/access";
import { shownBenchmarks } from "./board";
import { contendersOf, listingsOf } from "./board-contenders";
import type { RunView, ScoringView } from "./run";

export type Standing = {
  track: Track;
  /** The metric that the board ranks by. */
  metric: Metric;
  /** False for a run of an unknown or hidden benchmark. */
  hasBoard: boolean;
  ranking: Ranking | null;
  /** Why `ranking` is null. */
  unranked: Unranked | null;
  /** The run is not on the public board, so `ranking` is where it would stand. */
  provisional: boolean;
  cohort: string | null;
  /** By metric id. At most one over each kind of baseline, the one that the report uses first. */
  gains: Record<string, Gain[]>;
  /** The baseline that the report uses. */
  baseline: BaselineRun | null;
  /** Every baseline that the owner could choose, the one in use included. */
  choices: BaselineRun[];
  /** The track's metrics, with `gain` filled in. */
  metrics: TrackReport["metrics"];
};

const NO_BOARD: Unranked = { code: "no-board", message: "Its benchmark has no board on this site." };
const OLDER: Unranked = { code: "older-scoring", message: "Only a run's current scoring is ranked." };

async function standingOn(
  viewer: Viewer,
  run: RunView,
  scoring: ScoringView,
  track: Track,
  hasBoard: boolean,
): Promise<Standing[]> {
  const { benchmark } = scoring;
  const listed = await listingsOf(viewer, scoring.report.benchmark, track.id);
  const { ownerId, uploadId, isControl, isReference, baselineRunId } = run;
  const marks = { ownerId, uploadId, isControl, isReference, baselineRunId };
  const unlisted: Listing = { run: run.id, scoring: scoring.id, isPublic: false, ...marks };
  const listings = listed.some((listing) => listing.scoring === scoring.id) ? listed : [...listed, unlisted];
  const contenders = await contendersOf(viewer, listings, track.id);
  const board = boardOf(benchmark, track, contenders, {});
  const row = rowsOf(board).find(({ contender }) => contender.scoring === scoring.id);
  if (!row) return [];
  const { contender, pairings } = row;
  const unranked = (!hasBoard && NO_BOARD) || (!scoring.isCurrent && OLDER) || row.unranked;
  const gainsOn = (metric: Metric): Gain[] =>
    pairings.flatMap((pairing) => gainOver(contender, pairing, { benchmark, track, metric }) ?? []);
  return [
    {
      track,
      metric: board.metric,
      hasBoard,
      unranked,
      ranking: unranked ? null : row.ranking,
      provisional: !contender.isPublic,
      cohort: board.cohorts.find(({ rows }) => rows.includes(row))?.label ?? null,
      gains: Object.fromEntries(metricsOf(benchmark, track).map((metric) => [metric.id, gainsOn(metric)])),
      baseline: pairings[0] ? baselineRun(pairings[0].baseline, pairings[0].kind) : null,
      choices: contenders.flatMap((other) =>
        other.baseline && canBeBaseline(contender, other) ? baselineRun(other, other.baseline) : [],
      ),
      metrics: metricsWithGains(contender, pairings[0], board),
    },
  ];
}

/** Where a run stands on each of its tracks, by the board's own computation. */
export async function standingsOf(viewer: Viewer, run: RunView): Promise<Standing[]> {
  const { scoring } = run;
  if (!scoring) return [];
  const hasBoard = (await shownBenchmarks()).some(({ id }) => id === scoring.report.benchmark);
  const tracks = scoring.report.tracks.flatMap(({ track }) => trackOf(scoring.benchmark, track) ?? []);
  return (await Promise.all(tracks.map((track) => standingOn(viewer, run, scoring, track, hasBoard)))).flat();
}

/** A stored report has no gains, since its baseline may come and go. This is the run's report with them filled in. */
export async function reportWithGains(viewer: Viewer, run: RunView): Promise<RunReport | null> {
  if (!run.scoring) return null;
  const standings = await standingsOf(viewer, run);
  const tracks = run.scoring.report.tracks.map((report) => {
    const metrics = standings.find(({ track }) => track.id === report.track)?.metrics;
    return { ...report, metrics: { ...report.metrics, ...metrics } };
  });
  return { ...run.scoring.report, tracks };
}
