import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { type Board, type BoardChoice, type BoardQuery, boardOf } from "@/lib/core/boards";
import { testsAbstention } from "@/lib/core/boards/abstention";
import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { keyVersions, versionsByTrack } from "@/lib/site/store/keys";
import { Refusal } from "@/lib/site/store/refusal";
import { contendersOf, listingsOf, onTrack } from "./board-contenders";
import { findSnapshot } from "./board-snapshots";
import { falseAbstentionsOf } from "./false-abstentions";

export type BoardAddress = { benchmark: string; track: string };

export type SiteBoard = Board & {
  /** Set on a board of abstention: by scoring, the share of answerable questions that a run declined. */
  falseAbstentions: ReadonlyMap<string, number> | null;
  /** Set behind a permanent link. `removed` counts its runs that have since been withdrawn or deleted. */
  snapshot: { id: string; takenAt: Date; removed: number } | null;
  /** How many of its runs wait to be scored again, and so still have their earlier figures. */
  rescoring: number;
};

/** A delisted benchmark has no boards. */
export async function shownBenchmarks(): Promise<Benchmark[]> {
  return (await siteBenchmarks()).filter(({ delisted }) => !delisted);
}

async function siteBoard(viewer: Viewer, board: Board, snapshot: SiteBoard["snapshot"]): Promise<SiteBoard> {
  const scored = board.cohorts.flatMap(({ rows }) => rows.map(({ contender }) => contender));
  const abstains = testsAbstention(board.benchmark, board.track.id, board.ability);
  const waiting = [listedRuns(viewer), onTrack(board.benchmark.id, board.track.id)];
  const rescoring = snapshot
    ? 0
    : await catalog().run.count({ where: { status: { in: ["queued", "scoring"] }, AND: waiting } });
  return {
    ...board,
    snapshot,
    rescoring,
    falseAbstentions: abstains ? await falseAbstentionsOf(viewer, scored, board) : null,
  };
}

export async function liveBoard(
  viewer: Viewer,
  benchmark: Benchmark,
  track: Track,
  choice: BoardChoice = {},
): Promise<SiteBoard> {
  const contenders = await contendersOf(viewer, await listingsOf(viewer, benchmark.id, track.id), track.id);
  return siteBoard(viewer, boardOf(benchmark, track, contenders, choice), null);
}

/** The whole board, before any filter. Null if there is none at this address. */
export async function findBoard(viewer: Viewer, address: BoardAddress, query: BoardQuery): Promise<SiteBoard | null> {
  const benchmark = (await shownBenchmarks()).find(({ id }) => id === address.benchmark);
  const track = benchmark && trackOf(benchmark, address.track);
  if (!benchmark || !track) return null;
  if (query.at === undefined) {
    const board = await liveBoard(viewer, benchmark, track, query);
    const exists = benchmark.tracks.includes(track) || board.cohorts.length > 0 || board.unscored.length > 0;
    return exists ? board : null;
  }
  const snapshot = await findSnapshot(benchmark.id, track.id, query.at);
  if (!snapshot) return null;
  const contenders = await contendersOf(viewer, snapshot.listings, track.id);
  const { id, takenAt, runs } = snapshot;
  return siteBoard(viewer, boardOf(benchmark, track, contenders, query), {
    id,
    takenAt,
    removed: runs - contenders.length,
  });
}

/** For the API, where a metric or ability that the board lacks is an error and not a reason to show another. */
export async function requireBoard(viewer: Viewer, address: BoardAddress, query: BoardQuery): Promise<SiteBoard> {
  const board = await findBoard(viewer, address, query);
  if (!board) throw new Refusal("not-found", "There is no such board. The page /boards lists them all.");
  const refuse = (what: string, known: readonly { id: string }[]): never => {
    throw new Refusal(
      "invalid",
      `This board has no ${what}. It has ${known.map(({ id }) => id).join(", ") || "none"}.`,
    );
  };
  if (query.metric && query.metric !== board.metric.id) refuse(`metric "${query.metric}"`, board.metrics);
  if (query.ability && query.ability !== board.ability) refuse(`ability "${query.ability}"`, board.abilities);
  return board;
}

/** The version of the key that grades a track now. */
export async function keyVersionOn(benchmark: Benchmark, track: Track): Promise<number | null> {
  return versionsByTrack(await keyVersions(benchmark.id)).get(track.id)?.version ?? null;
}
