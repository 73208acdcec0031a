import { type Benchmark, type Metric, metricsOf, type Track, trackOf, unlisted } from "@/lib/core/benchmarks";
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
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { rememberedForBoard } from "@/lib/site/store/remembered";
import { boardViewer, CONTENDER_BYTES, contendersByTrack, listingOf, listingsWhere } from "./board-contenders";
import { plainestViewer } from "./plainest-viewer";
import type { RunView } from "./run";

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

/** All that is needed of a run to place it. Someone who has its link places it too, though it is on no board of theirs. */
type Placed = { listing: Listing; benchmark: string | null; tracks: string[]; isCurrent: boolean };
type Rules = { benchmark: Benchmark; scoring: string; isCurrent: boolean; hasBoard: boolean };

function standingOn(
  { benchmark, scoring, isCurrent, hasBoard }: Rules,
  track: Track,
  contenders: readonly Contender[],
): Standing[] {
  const board = boardOf(benchmark, track, contenders, {}, (contender) => contender.scoring === scoring);
  const [row] = rowsOf(board);
  if (!row) return [];
  const { contender, pairings } = row;
  const unranked = (!hasBoard && NO_BOARD) || (!isCurrent && OLDER) || row.unranked;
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
const fieldOf = rememberedForBoard(
  async (viewer: Viewer, benchmark: string | null, hasBoard: boolean) => {
    const current = { benchmark, baseline: hasBoard ? undefined : { not: null } };
    return contendersByTrack(viewer, await listingsWhere(viewer, { current }));
  },
  ({ user }, benchmark) => ({ benchmark, userId: user?.id }),
  (byTrack) => [...byTrack.values()].flat().length * CONTENDER_BYTES,
);

const readStandings = rememberedForBoard(
  async (viewer: Viewer, { listing, benchmark, tracks, isCurrent }: Placed): Promise<Standing[]> => {
    const known = (await siteBenchmarks()).find(({ id }) => id === benchmark);
    const hasBoard = known !== undefined && !known.delisted;
    const rules = { benchmark: known ?? unlisted, scoring: listing.scoring, isCurrent, hasBoard };
    const field = await fieldOf(await boardViewer(viewer, benchmark), benchmark, hasBoard);
    const own = await contendersByTrack(viewer, [listing]);
    return tracks.flatMap((id) => {
      const track = trackOf(rules.benchmark, id);
      const listed = field.get(id) ?? [];
      const isListed = listed.some(({ scoring }) => scoring === listing.scoring);
      return track ? standingOn(rules, track, isListed ? listed : [...listed, ...(own.get(id) ?? [])]) : [];
    });
  },
  ({ user }, { benchmark }) => ({ benchmark, userId: user?.id }),
);

/** Where a run stands on each of its tracks, by the board's own computation. */
export async function standingsOf(viewer: Viewer, run: RunView): Promise<Standing[]> {
  if (!run.scoring) return [];
  const { id, isCurrent, report } = run.scoring;
  const tracks = report.tracks.map(({ track }) => track);
  return readStandings(await plainestViewer(viewer), {
    listing: listingOf(run, id),
    benchmark: report.benchmark,
    tracks,
    isCurrent,
  });
}
