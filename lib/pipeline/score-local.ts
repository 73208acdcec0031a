import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Benchmark, builtInBenchmarks } from "@/lib/benchmarks";
import { type Declared, InputError } from "@/lib/bundle";
import { readKey } from "./read-key";
import { type ScoredRun, scoreUpload } from "./score-upload";

export type LocalWork = {
  path: string;
  /** A key file or folder. */
  key?: string;
  declared?: Declared;
  /** The built-in ones if absent. */
  benchmarks?: readonly Benchmark[];
  onProgress?: (records: number) => void;
};

/** Scores files on this machine, with no catalog. The packs last only while `use` runs. */
export async function withLocalRuns<T>(work: LocalWork, use: (runs: ScoredRun[]) => T | Promise<T>): Promise<T> {
  const read = work.key === undefined ? null : await readKey({ location: work.key });
  const folder = await mkdtemp(join(tmpdir(), "memboard-"));
  try {
    const runs = await scoreUpload({
      source: { location: work.path },
      declared: { ...work.declared, benchmark: work.declared?.benchmark ?? read?.benchmark ?? undefined },
      benchmarks: work.benchmarks ?? builtInBenchmarks,
      keyFor: async (benchmark) => {
        if (read?.benchmark && read.benchmark !== benchmark?.id) {
          throw new InputError(
            { file: work.key ?? null },
            `this is a key of ${read.benchmark}, and the run is not.`,
            "Give the run's own key.",
          );
        }
        return { key: read?.key ?? null };
      },
      packFor: (position) => join(folder, `${position}.pack`),
      onProgress: work.onProgress,
    });
    return await use(runs);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
