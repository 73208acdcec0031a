import type { Benchmark, Family, Track } from "@/lib/core/benchmarks";
import { partsIn, testsFamily } from "@/lib/core/boards/families";
import type { Viewer } from "@/lib/site/auth/access";
import { liveBoard, type SiteBoard } from "./board";
import { boardDirectory } from "./board-directory";

/** The boards among these tracks that have a figure, each by its default metric. */
export async function boardsOf(viewer: Viewer, benchmark: Benchmark, tracks: readonly Track[]): Promise<SiteBoard[]> {
  const boards = await Promise.all(tracks.map((track) => liveBoard(viewer, benchmark, track)));
  return boards.filter(({ cohorts }) => cohorts.length);
}

/** Every board that tests a family, narrowed to the ability that does. */
export async function familyBoards(viewer: Viewer, family: Family): Promise<SiteBoard[]> {
  const listings = (await boardDirectory(0)).filter(({ benchmark }) => testsFamily(benchmark, family));
  const wholes = await Promise.all(
    listings.map(({ benchmark, tracks }) =>
      boardsOf(
        viewer,
        benchmark,
        tracks.map(({ track }) => track),
      ),
    ),
  );
  return Promise.all(
    wholes
      .flat()
      .flatMap((whole) =>
        partsIn(family, whole.track, whole.abilities).map((ability) =>
          ability && whole.abilities.length > 1 ? liveBoard(viewer, whole.benchmark, whole.track, { ability }) : whole,
        ),
      ),
  );
}
