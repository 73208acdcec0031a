import { type Benchmark, type Track, trackOf, unlisted } from "@/lib/core/benchmarks";
import { type Board, type BoardChoice, boardOf } from "@/lib/core/boards";
import { groupBy } from "@/lib/core/stats/group-by";
import { openableRuns, type Viewer } from "@/lib/site/auth/access";
import { isPublic } from "@/lib/site/publication";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type Prisma } from "@/lib/site/store/catalog";
import { contendersByTrack } from "./board-contenders";

export const MOST_EXPERIMENT_RUNS = 200;

/** Runs by id, all of one run's system by its owner, or all of one run's upload. They add up. */
export type RunSelection = { runs: readonly string[]; system?: string; upload?: string };

export type Experiment = {
  /** The chosen runs of one track, ranked among themselves. */
  board: Board;
  benchmarks: Benchmark[];
  tracks: Track[];
  /** The runs that are on no public board. */
  unpublished: ReadonlySet<string>;
  /** How many of the chosen runs are not on this board, being of another benchmark or track. */
  elsewhere: number;
};

async function conditionsOf(viewer: Viewer, { runs, system, upload }: RunSelection): Promise<Prisma.RunWhereInput[]> {
  const named = await catalog().run.findMany({
    where: { AND: [{ id: { in: [system, upload].flatMap((id) => id ?? []) } }, openableRuns(viewer)] },
    select: { id: true, ownerId: true, uploadId: true, current: { select: { system: true, benchmark: true } } },
  });
  return [
    { id: { in: runs.slice(0, MOST_EXPERIMENT_RUNS) } },
    ...named.flatMap(({ id, ownerId, current }) => (id === system && current ? { ownerId, current } : [])),
    ...named.flatMap(({ id, uploadId }) => (id === upload ? { uploadId } : [])),
  ];
}

/** `found` lists the chosen runs that the viewer may open and that have been scored, the newest first. */
export async function findExperiment(
  viewer: Viewer,
  selection: RunSelection,
  choice: BoardChoice & { benchmark?: string; track?: string },
): Promise<{ found: string[]; experiment: Experiment | null }> {
  const runs = await catalog().run.findMany({
    where: { AND: [{ OR: await conditionsOf(viewer, selection), currentId: { not: null } }, openableRuns(viewer)] },
    omit: { declared: true, failure: true, shareToken: true },
    include: { current: { select: { benchmark: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
    take: MOST_EXPERIMENT_RUNS,
  });
  const found = runs.map(({ id }) => id);
  const known = await siteBenchmarks();
  const byBenchmark = groupBy(runs, ({ current }) => known.find(({ id }) => id === current?.benchmark) ?? unlisted);
  const benchmarks = [...byBenchmark].sort(([, a], [, b]) => b.length - a.length).map(([benchmark]) => benchmark);
  const benchmark = benchmarks.find(({ id }) => id === choice.benchmark) ?? benchmarks[0];
  if (!benchmark) return { found, experiment: null };

  // Among the chosen runs a private one counts in every rank, as a public one does on a board.
  const listings = (byBenchmark.get(benchmark) ?? []).map(({ id, currentId, ownerId, uploadId, ...run }) => {
    const { isControl, isReference, baselineRunId } = run;
    return {
      run: id,
      scoring: currentId ?? "",
      ownerId,
      uploadId,
      isControl,
      isReference,
      baselineRunId,
      isPublic: true,
    };
  });
  const byTrack = await contendersByTrack(viewer, listings);
  const ids = new Set([...benchmark.tracks.map(({ id }) => id), ...byTrack.keys()]);
  const tracks = [...ids].flatMap((id) => (byTrack.has(id) && trackOf(benchmark, id)) || []);
  const runsOn = ({ id }: Track): number => byTrack.get(id)?.length ?? 0;
  const track = tracks.find(({ id }) => id === choice.track) ?? tracks.toSorted((a, b) => runsOn(b) - runsOn(a))[0];
  if (!track) return { found, experiment: null };
  const { metric, ability } = choice;
  const board = boardOf(benchmark, track, byTrack.get(track.id) ?? [], { metric, ability, amongChosen: true });
  const unpublished = runs.filter((run) => !isPublic(run)).map(({ id }) => id);
  return {
    found,
    experiment: {
      board,
      benchmarks,
      tracks,
      unpublished: new Set(unpublished),
      elsewhere: runs.length - runsOn(track),
    },
  };
}
