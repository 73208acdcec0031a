import { type Metric, metricsOf, type Track, trackOf } from "@/lib/core/benchmarks";
import {
  type BaselineRun,
  baselineRun,
  boardOf,
  type Contender,
  canBeBaseline,
  type Gain,
  gainOver,
  type Listing,
  type Ranking,
  rowsOf,
  type Unranked,
} from "@/lib/core/boards";
import type { Viewer } from "@/lib/site/auth/access";
import { remembered } from "@/lib/site/store/remembered";
import { shownBenchmarks } from "./board";
import { boardViewer, CONTENDER_BYTES, contendersByTrack, listingsWhere } from "./board-contenders";
import { findRun, type RunView, type ScoringView } from "./run";

export type Standing = {
  track: Track;
  /** The metric that the board ranks it by. */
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
};

const NO_BOARD: Unranked = { code: "no-board", message: "Its benchmark has no board on this site." };
const OLDER: Unranked = { code: "older-scoring", message: "Only a run's current scoring is ranked." };

/** A run as a board would list it. An older scoring, or a run that is superseded, is no longer on the public board. */
export function listingOf(run: RunView & { scoring: ScoringView }): Listing {
  const { id, scoring, ownerId, uploadId, isControl, isReference, baselineRunId } = run;
  const isOff = run.withdrawnAt !== null || run.takenDownAt !== null || run.supersededById !== null;
  const isPublic = run.publishedAt !== null && !isOff && scoring.isCurrent;
  return { run: id, scoring: scoring.id, isPublic, ownerId, uploadId, isControl, isReference, baselineRunId };
}

function standingOn(
  scoring: ScoringView,
  track: Track,
  contenders: readonly Contender[],
  hasBoard: boolean,
): Standing[] {
  const { benchmark } = scoring;
  const board = boardOf(benchmark, track, contenders, {}, (contender) => contender.scoring === scoring.id);
  const [row] = rowsOf(board);
  if (!row) return [];
  const { contender, pairings } = row;
  const unranked = (!hasBoard && NO_BOARD) || (!scoring.isCurrent && OLDER) || row.unranked;
  const gainsOn = (metric: Metric): Gain[] =>
    pairings.flatMap((pairing) => gainOver(contender, pairing, { benchmark, track, metric }) ?? []);
  return [
    {
      track,
      metric: row.metric,
      hasBoard,
      unranked,
      ranking: unranked ? null : row.ranking,
      provisional: !contender.isPublic,
      cohort: board.cohorts[0]?.label ?? null,
      gains: Object.fromEntries(metricsOf(benchmark, track).map((metric) => [metric.id, gainsOn(metric)])),
      baseline: pairings[0] ? baselineRun(pairings[0].baseline, pairings[0].kind) : null,
      choices: contenders.flatMap((other) =>
        other.baseline && canBeBaseline(contender, other) ? baselineRun(other, other.baseline) : [],
      ),
    },
  ];
}

/** A run with no board has no rivals, but may still have a baseline. */
const fieldOf = remembered(
  async (viewer: Viewer, benchmark: string | null, hasBoard: boolean) => {
    const current = { benchmark, baseline: hasBoard ? undefined : { not: null } };
    return contendersByTrack(viewer, await listingsWhere(viewer, { current }));
  },
  (byTrack) => [...byTrack.values()].flat().length * CONTENDER_BYTES,
);

const readStandings = remembered(async (viewer: Viewer, id: string, scoringId: string): Promise<Standing[]> => {
  const run = await findRun(viewer, id, scoringId);
  if (!run?.scoring) return [];
  const { scoring } = run;
  const { benchmark } = scoring.report;
  const hasBoard = (await shownBenchmarks()).some(({ id }) => id === benchmark);
  const field = await fieldOf(await boardViewer(viewer), benchmark, hasBoard);
  const own = await contendersByTrack(viewer, [listingOf({ ...run, scoring })]);
  return scoring.report.tracks.flatMap(({ track: id }) => {
    const track = trackOf(scoring.benchmark, id);
    const listed = field.get(id) ?? [];
    const isListed = listed.some((contender) => contender.scoring === scoring.id);
    return track ? standingOn(scoring, track, isListed ? listed : [...listed, ...(own.get(id) ?? [])], hasBoard) : [];
  });
});

/** Where a run stands on each of its tracks, by the board's own computation. */
export const standingsOf = async (viewer: Viewer, { id, scoring }: RunView): Promise<Standing[]> =>
  scoring ? readStandings(viewer, id, scoring.id) : [];
