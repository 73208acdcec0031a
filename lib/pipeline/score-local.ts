import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Benchmark, builtInBenchmarks } from "@/lib/benchmarks";
import { type Declared, InputError } from "@/lib/bundle";
import { type LocalRun, withGains } from "./local-gains";
import { readKey } from "./read-key";
import { type ScoredRun, scoreUpload } from "./score-upload";
import type { StoredJudge } from "./server-judge";

export type LocalWork = {
  path: string;
  /** A key file or folder. */
  key?: string;
  /** A baseline's file, folder or archive, to measure gains against. */
  against?: string;
  declared?: Declared;
  /** The built-in ones if absent. */
  benchmarks?: readonly Benchmark[];
  judge?: StoredJudge;
  onProgress?: (records: number) => void;
};

/** The declared fields that hold for a baseline too. The others say who made the run. */
function howToRead({ system: _s, reasoner: _r, baseline: _b, judge: _j, ...rest }: Declared = {}): Declared {
  return rest;
}

/** Scores files on this machine, with no catalog. The packs last only while `use` runs. */
export async function withLocalRuns<T>(work: LocalWork, use: (runs: LocalRun[]) => T | Promise<T>): Promise<T> {
  const read = work.key === undefined ? null : await readKey({ location: work.key });
  const folder = await mkdtemp(join(tmpdir(), "memboard-"));
  const benchmarks = work.benchmarks ?? builtInBenchmarks;
  const score = (location: string, declared: Declared, name: string): Promise<ScoredRun[]> =>
    scoreUpload({
      source: { location },
      declared: { ...declared, benchmark: declared.benchmark ?? read?.benchmark ?? undefined },
      benchmarks,
      keyFor: async (benchmark) => {
        if (read?.benchmark && read.benchmark !== benchmark?.id) {
          throw new InputError(
            { file: work.key ?? null },
            `this is a key of ${read.benchmark}, and the ${name} is not.`,
            name === "run" ? "Give the run's own key." : "Give a baseline on the same benchmark.",
          );
        }
        return { key: read?.key ?? null, judge: work.judge };
      },
      packFor: (position) => join(folder, `${name}-${position}.pack`),
      onProgress: work.onProgress,
    });
  try {
    const runs = await score(work.path, work.declared ?? {}, "run");
    const against = work.against === undefined ? null : await score(work.against, howToRead(work.declared), "baseline");
    return await use(withGains(runs, against, benchmarks));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
