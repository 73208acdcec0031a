import type { Viewer } from "@/lib/auth/access";
import { type Benchmark, type Track, trackOf } from "@/lib/benchmarks";
import { type Board, type BoardChoice, type BoardQuery, boardOf } from "@/lib/boards";
import { siteBenchmarks } from "@/lib/store/benchmarks";
import { Refusal } from "@/lib/store/refusal";
import { entriesOf, listingsOf } from "./board-entries";
import { findSnapshot } from "./board-snapshots";

export type BoardAddress = { benchmark: string; track: string };

export type SiteBoard = Board & {
  /** Set behind a permanent link. `removed` counts its runs that have since been withdrawn or deleted. */
  snapshot: { id: string; takenAt: Date; removed: number } | null;
};

/** A hidden benchmark has no boards. */
export async function shownBenchmarks(): Promise<Benchmark[]> {
  return (await siteBenchmarks()).filter(({ hidden }) => !hidden);
}

export async function liveBoard(
  viewer: Viewer,
  benchmark: Benchmark,
  track: Track,
  choice: BoardChoice = {},
): Promise<Board> {
  const entries = await entriesOf(viewer, await listingsOf(viewer, benchmark.id, track.id), track.id);
  return boardOf(benchmark, track, entries, choice);
}

/** The whole board, before any filter. Null if there is none at this address. */
export async function findBoard(viewer: Viewer, address: BoardAddress, query: BoardQuery): Promise<SiteBoard | null> {
  const benchmark = (await shownBenchmarks()).find(({ id }) => id === address.benchmark);
  const track = benchmark && trackOf(benchmark, address.track);
  if (!benchmark || !track) return null;
  if (query.at === undefined) {
    const board = await liveBoard(viewer, benchmark, track, query);
    const exists = benchmark.tracks.includes(track) || board.cohorts.length > 0 || board.unscored.length > 0;
    return exists ? { ...board, snapshot: null } : null;
  }
  const snapshot = await findSnapshot(benchmark.id, track.id, query.at);
  if (!snapshot) return null;
  const entries = await entriesOf(viewer, snapshot.listings, track.id);
  return {
    ...boardOf(benchmark, track, entries, query),
    snapshot: { id: snapshot.id, takenAt: snapshot.takenAt, removed: snapshot.runs - entries.length },
  };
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
