import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Benchmark, builtInBenchmarks } from "@/lib/core/benchmarks";
import { type Declared, declaredWhere, InputError } from "@/lib/core/bundle";
import { type LocalRun, withGains } from "./local-gains";
import { readKey } from "./read-key";
import { type ScoredRun, scoreUpload, type UploadWork } from "./score-upload";
import type { StoredJudge } from "./server-judge";

export type LocalWork = {
  path: string;
  /** A key file or folder. */
  key?: string;
  /** A memory store's file, folder or archive, where it lies apart from the answers. */
  memory?: string;
  /** A baseline's file, folder or archive, to measure gains against. */
  against?: string;
  declared?: Declared;
  /** The built-in ones if absent. */
  benchmarks?: readonly Benchmark[];
  judge?: StoredJudge;
  onProgress?: (records: number) => void;
};

/** The declared fields that hold for a baseline too. The others say who made the run. */
const howToRead = (declared: Declared = {}): Declared => declaredWhere(declared, ({ holdsFor }) => !holdsFor);

/** A baseline that names no reasoner or judge is taken to have those that the user declares. */
const withModels = <Run extends ScoredRun<unknown>>(run: Run, { reasoner, judge }: Declared = {}): Run => ({
  ...run,
  report: {
    ...run.report,
    reasoner: run.report.reasoner ?? reasoner ?? null,
    judge: run.report.judge ?? judge ?? null,
  },
});

async function scoreFiles<Pack extends string | null>(
  work: LocalWork,
  packFor: (position: number) => Pack,
): Promise<LocalRun<Pack>[]> {
  const read = work.key === undefined ? null : await readKey({ location: work.key }, { isForGrading: true });
  const benchmarks = work.benchmarks ?? builtInBenchmarks;
  const reading = (location: string, declared: Declared, name: string): Omit<UploadWork<null>, "packFor"> => ({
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
    onProgress: work.onProgress,
  });
  const memory = work.memory === undefined ? undefined : { location: work.memory };
  const runs = await scoreUpload({ ...reading(work.path, work.declared ?? {}, "run"), memory, packFor });
  const against =
    work.against === undefined
      ? null
      : await scoreUpload({ ...reading(work.against, howToRead(work.declared), "baseline"), packFor: () => null });
  return withGains(runs, against?.map((run) => withModels(run, work.declared)) ?? null, benchmarks);
}

/** Scores files on this machine, with no catalog, for their reports alone. */
export const scoreLocally = (work: LocalWork): Promise<LocalRun<null>[]> => scoreFiles(work, () => null);

/** The same with packs, which last only while `use` runs. */
export async function withLocalRuns<T>(work: LocalWork, use: (runs: LocalRun[]) => T | Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "memboard-"));
  try {
    return await use(await scoreFiles(work, (position) => join(folder, `${position}.pack`)));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
