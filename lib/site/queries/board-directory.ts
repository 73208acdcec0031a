import { type Benchmark, type Metric, type Track, trackOf } from "@/lib/core/benchmarks";
import { isComparable, type Ranking, rewardsBrevity } from "@/lib/core/boards";
import type { Figure, Trust } from "@/lib/core/bundle";
import { listedRuns, VISITOR } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { remembered, rememberedForBoard } from "@/lib/site/store/remembered";
import { liveBoard, shownBenchmarks } from "./board";

export type TopRow = {
  run: string;
  name: string;
  reasoner: string | null;
  synthetic: boolean;
  figure: Figure;
  trust: Trust;
  /** Null among runs that name no judge, which are sorted but not ranked. */
  ranking: Ranking | null;
  answerWords: number | null;
  /** On a board of abstention, where it must be shown: the share of answerable questions that the run declined. */
  falseAbstentions: number | null;
};

export type TrackListing = {
  track: Track;
  /** The metric that `top` is ranked by. */
  metric: Metric;
  /** Whether that is a token F1, so that `answerWords` must be shown beside it. */
  rewardsBrevity: boolean;
  runs: number;
  published: number;
  /** The first rows of the largest cohort. */
  top: TopRow[];
};

export type BenchmarkListing = { benchmark: Benchmark; runs: number; published: number; tracks: TrackListing[] };

/** Boards with runs come first, then those with only published figures, then empty ones. Ties keep the definitions' order. */
const fullness = ({ runs, published }: { runs: number; published: number }): number => (runs ? 2 : published ? 1 : 0);

/** A benchmark's listed tracks, and after them any others that a run is on. */
export function tracksOf(benchmark: Benchmark, used: readonly string[]): Track[] {
  const ids = new Set([...benchmark.tracks.map(({ id }) => id), ...used.toSorted()]);
  return [...ids].flatMap((id) => trackOf(benchmark, id) ?? []);
}

async function trackListing(benchmark: Benchmark, track: Track, runs: number, top: number): Promise<TrackListing[]> {
  const board = runs && top ? await liveBoard(VISITOR, benchmark, track) : null;
  const metric =
    board?.cohorts[0]?.metric ?? board?.metric ?? benchmark.metrics.find(({ id }) => id === track.metrics[0]);
  if (!metric) return [];
  // Comparable rows come first in a cohort.
  const leading = board?.cohorts[0]?.rows.slice(0, top).filter(isComparable);
  const rows = (leading ?? []).flatMap(({ contender, name, figure, ranking }) => {
    const { run, reasoner, synthetic, report } = contender;
    const trust = report.metrics[metric.id]?.trust;
    if (!figure || !trust) return [];
    const falseAbstentions = board?.falseAbstentions?.get(contender.scoring) ?? null;
    return {
      run,
      name,
      reasoner,
      synthetic,
      figure,
      trust,
      ranking,
      answerWords: report.answerWords,
      falseAbstentions,
    };
  });
  const published = benchmark.published.filter((figure) => figure.track === track.id).length;
  return [{ track, metric, rewardsBrevity: rewardsBrevity({ track, metric }), runs, published, top: rows }];
}

const publicCounts = rememberedForBoard(
  async (benchmark: string) => {
    const onBoards = { benchmark, currentOf: listedRuns(VISITOR) };
    const [runs, tracks] = await Promise.all([
      catalog().scoring.count({ where: onBoards }),
      catalog().trackSummary.groupBy({ by: ["track"], where: { benchmark, scoring: onBoards }, _count: true }),
    ]);
    return { runs, tracks };
  },
  (benchmark) => ({ benchmark }),
);

const bytesOfTracks = (listings: readonly BenchmarkListing[]): number =>
  2 * JSON.stringify(listings.map(({ tracks }) => tracks)).length;

/** Every board as the public sees it, with its first `top` rows. Those with content come first. */
export const boardDirectory = remembered(async (top: number): Promise<readonly BenchmarkListing[]> => {
  const listings = (await shownBenchmarks()).map(async (benchmark) => {
    const { runs, tracks: used } = await publicCounts(benchmark.id);
    const counts = new Map(used.map((row) => [row.track, row._count]));
    const tracks = await Promise.all(
      tracksOf(benchmark, [...counts.keys()]).map((track) =>
        trackListing(benchmark, track, counts.get(track.id) ?? 0, top),
      ),
    );
    return {
      benchmark,
      runs,
      published: benchmark.published.length,
      tracks: tracks.flat().sort((a, b) => fullness(b) - fullness(a)),
    };
  });
  return (await Promise.all(listings)).sort(
    (a, b) => fullness(b) - fullness(a) || Number(a.benchmark.synthetic) - Number(b.benchmark.synthetic),
  );
}, bytesOfTracks);
