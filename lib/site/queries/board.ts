import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { type Board, type BoardChoice, type BoardQuery, boardOf, rowsOf } from "@/lib/core/boards";
import { testsAbstention } from "@/lib/core/boards/abstention";
import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { PENDING } from "@/lib/site/pending";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { keyVersions, versionsByTrack } from "@/lib/site/store/keys";
import { Refusal } from "@/lib/site/store/refusal";
import { remembered, rememberedForBoard } from "@/lib/site/store/remembered";
import { boardViewer, CONTENDER_BYTES, contendersOf, listingsOf, onTrack } from "./board-contenders";
import { findSnapshot, hasSnapshot } from "./board-snapshots";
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
  const rescoring = snapshot ? 0 : await catalog().run.count({ where: { status: { in: PENDING }, AND: waiting } });
  return {
    ...board,
    snapshot,
    rescoring,
    falseAbstentions: abstains ? await falseAbstentionsOf(viewer, scored, board) : null,
  };
}

/** It takes ids and reads the benchmark's definition itself, so that a cached board never mixes an old definition with new runs. */
const rankBoard = rememberedForBoard(
  async (
    viewer: Viewer,
    address: BoardAddress,
    choice: BoardChoice,
    at: string | undefined,
  ): Promise<SiteBoard | null> => {
    const benchmark = (await siteBenchmarks()).find(({ id }) => id === address.benchmark);
    const track = benchmark && trackOf(benchmark, address.track);
    if (!benchmark || !track) return null;
    const snapshot = at === undefined ? undefined : await findSnapshot(benchmark.id, track.id, at);
    if (snapshot === null) return null;
    const listings = snapshot?.listings ?? (await listingsOf(viewer, benchmark.id, track.id));
    const contenders = await contendersOf(viewer, listings, track.id);
    const kept = snapshot && { id: snapshot.id, takenAt: snapshot.takenAt, removed: snapshot.runs - contenders.length };
    return siteBoard(viewer, boardOf(benchmark, track, contenders, choice), kept ?? null);
  },
  ({ user }, address) => ({ ...address, userId: user?.id }),
  (board) => (board ? rowsOf(board).length * CONTENDER_BYTES : 0),
);

const NO_BOARD = "There is no such board. The page /boards lists them all.";

export async function liveBoard(
  viewer: Viewer,
  benchmark: Benchmark,
  track: Track,
  { metric, ability }: BoardChoice = {},
): Promise<SiteBoard> {
  const address = { benchmark: benchmark.id, track: track.id };
  const board = await rankBoard(await boardViewer(viewer, benchmark.id), address, { metric, ability }, undefined);
  if (!board) throw new Refusal("not-found", NO_BOARD);
  return board;
}

/** The whole board, before any filter. Null if there is none at this address. */
export async function findBoard(viewer: Viewer, address: BoardAddress, query: BoardQuery): Promise<SiteBoard | null> {
  if (!(await shownBenchmarks()).some(({ id }) => id === address.benchmark)) return null;
  const { metric, ability, at } = query;
  // A new permanent link is no change to its board, so its absence must not be remembered with that.
  if (at !== undefined && !(await hasSnapshot(at))) return null;
  const board = await rankBoard(await boardViewer(viewer, address.benchmark), address, { metric, ability }, at);
  if (!board || board.snapshot) return board;
  const isListed = board.benchmark.tracks.includes(board.track);
  return isListed || board.cohorts.length > 0 || board.unscored.length > 0 ? board : null;
}

/** For the API, where a metric or ability that the board lacks is an error and not a reason to show another. */
export async function requireBoard(viewer: Viewer, address: BoardAddress, query: BoardQuery): Promise<SiteBoard> {
  const board = await findBoard(viewer, address, query);
  if (!board) throw new Refusal("not-found", NO_BOARD);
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

const readKeyVersion = remembered(
  async (benchmark: string, track: string) => versionsByTrack(await keyVersions(benchmark)).get(track)?.version ?? null,
);

/** The version of the key that grades a track now. */
export const keyVersionOn = (benchmark: Benchmark, track: Track): Promise<number | null> =>
  readKeyVersion(benchmark.id, track.id);
