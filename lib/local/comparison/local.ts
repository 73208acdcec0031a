import { builtInBenchmarks, unlisted } from "@/lib/core/benchmarks";
import { Pack } from "@/lib/local/pack";
import { type LocalWork, withLocalRuns } from "@/lib/local/pipeline";
import { contendersOf } from "@/lib/local/pipeline/local-gains";
import type { Side } from "./side";

/** Scores files, and gives their runs as sides of a comparison. The packs last only while `use` runs. */
export function withLocalSides<T>(work: LocalWork, use: (sides: Side[]) => T | Promise<T>): Promise<T> {
  return withLocalRuns(work, async (runs) => {
    const sides = runs.map((run) => ({
      id: null,
      scoring: run.pack,
      part: run.part,
      system: run.report.system,
      benchmark: (work.benchmarks ?? builtInBenchmarks).find(({ id }) => id === run.report.benchmark) ?? unlisted,
      report: run.report,
      // Runs from different files share no upload, so nothing is taken for granted of their reasoners.
      contenders: new Map(
        contendersOf(run, run.pack).map((track) => [track.report.track, { ...track, uploadId: work.path }]),
      ),
      pack: Pack.open(run.pack),
    }));
    try {
      return await use(sides);
    } finally {
      for (const { pack } of sides) pack.close();
    }
  });
}
