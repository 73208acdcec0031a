import { type Benchmark, unlisted } from "@/lib/core/benchmarks";
import {
  type Declared,
  type Finding,
  InputError,
  type Report,
  type RunReport,
  withShortNames,
} from "@/lib/core/bundle";
import type { ScorerOptions, TrackSummary } from "@/lib/core/scoring";
import { type Source, type Upload, withUpload } from "@/lib/local/files";
import { importRuns, runsOfPart, shownReading } from "@/lib/local/importers";
import { withStore } from "@/lib/local/importers/stores";
import { withoutCredentials } from "./credentials";
import { type NamedManifest, withDeclared } from "./manifest";
import { requireSmallManifest, requireWithin } from "./run-limits";
import { scoreRun } from "./score-run";
import { type StoredJudge, withStoredVerdicts } from "./server-judge";
import { refuseWrongBenchmark } from "./wrong-benchmark";

export type KeyChoice = Pick<ScorerOptions, "key" | "goldOnceHeld" | "settledClaims"> & {
  judge?: StoredJudge;
  /** Some track of the key is hidden, so its gold must have no say in how the files are read. */
  hidesGold?: boolean;
};

export type UploadWork<Pack> = {
  source: Source;
  /** A memory store that lies apart from the answers. It is the lead run's. */
  memory?: Source;
  declared: Declared;
  benchmarks: readonly Benchmark[];
  /** The key to grade by. `benchmark` is null for a run of no known benchmark. */
  keyFor(benchmark: Benchmark | null): Promise<KeyChoice>;
  /** Where to write the pack of the run at this position. The file must not exist yet. Null to write none. */
  packFor(position: number): Pack;
  /** Scores only this one of the upload's runs, as the lead of its own declared fields. */
  part?: string;
  /** The same files were accepted before, read in the same way. They may be older than the limits, and must not be lost to them. */
  wasAccepted?: boolean;
  onProgress?: (records: number) => void;
};

export type ScoredRun<Pack = string> = {
  part: string;
  manifest: NamedManifest;
  report: RunReport;
  tracks: TrackSummary[];
  pack: Pack;
};

/** The whole path from an original to packs. The first run returned is the first that is no baseline. */
export function scoreUpload<Pack extends string | null>(work: UploadWork<Pack>): Promise<ScoredRun<Pack>[]> {
  return withFiles(work, async (upload, memory) => {
    const keys = new Map<Benchmark | null, KeyChoice>();
    const keyOf = async (benchmark: Benchmark | null): Promise<KeyChoice> => {
      const chosen = keys.get(benchmark) ?? (await work.keyFor(benchmark));
      keys.set(benchmark, chosen);
      return chosen;
    };
    const { format, runs: all } = await importRuns(upload, work.declared, { benchmarks: work.benchmarks, keyOf });
    const imported = (work.part === undefined ? all : runsOfPart(all, work.part)).toSorted(
      (a, b) => Number(Boolean(a.manifest.baseline)) - Number(Boolean(b.manifest.baseline)),
    );
    if (imported.length === 0) {
      const remedy = "Undo the last change to how its fields are read, or upload it again.";
      throw new InputError({ file: upload.name }, `this no longer holds the run "${work.part}".`, remedy);
    }

    const isLimited = !work.wasAccepted;
    if (isLimited) requireWithin("runs", imported.length, "", { file: upload.name });

    const runs: ScoredRun<Pack>[] = [];
    for (const [position, answers] of imported.entries()) {
      const run = withStore(answers, all, upload, position === 0 ? memory : undefined);
      const given = withDeclared(run.manifest, work.declared, upload.name, position === 0);
      if (isLimited) requireSmallManifest(given, { file: upload.name });
      const manifest = withShortNames(given);
      const benchmark = work.benchmarks.find(({ id }) => id === manifest.benchmark?.toLowerCase()) ?? null;
      const { judge, hidesGold: _, ...choice } = await keyOf(benchmark);
      const { track: declaredTrack, countMissingAsWrong, acceptServerFigures } = work.declared;
      const rules = {
        ...choice,
        benchmark: benchmark ?? unlisted,
        declaredTrack,
        baseline: manifest.baseline,
        countMissingAsWrong,
        acceptServerFigures,
      };
      const pack = work.packFor(position);
      const totals = await scoreRun({
        ...withStoredVerdicts({ records: () => run.records(choice.key), rules }, judge),
        steps: run.steps,
        manifest,
        pack,
        scratch: work.source.scratch,
        isLimited,
        onProgress: work.onProgress,
      });
      const report: RunReport = {
        format: run.format ?? format,
        benchmark: benchmark?.id ?? null,
        system: manifest.system,
        reasoner: manifest.reasoner ?? null,
        baseline: manifest.baseline ?? null,
        judge: manifest.judge?.model ?? null,
        mode: manifest.mode ?? null,
        parameters: manifest.parameters ?? {},
        synthetic: Boolean(manifest.synthetic || benchmark?.synthetic),
        ...totals,
        tracks: totals.tracks.map((track) => track.report),
        findings: [...totals.findings, ...unknownBenchmark(manifest, benchmark, work.benchmarks)],
      };
      if (position === 0)
        await refuseWrongBenchmark(report, upload, work.declared, { benchmarks: work.benchmarks, keyOf });
      runs.push({ part: run.part, manifest, report, tracks: totals.tracks, pack });
    }
    // A file may be taken in as late as a run's last record, as a memory store is.
    for (const [position, { report }] of runs.entries()) {
      const { reading } = imported[position] ?? {};
      if (reading) report.reading = withoutCredentials(shownReading(reading, upload));
    }
    return runs;
  });
}

function withFiles<T>(
  { source, memory }: Pick<UploadWork<null>, "source" | "memory">,
  use: (upload: Upload, memory?: Upload) => Promise<T>,
): Promise<T> {
  return withUpload(source, (upload) => (memory ? withUpload(memory, (store) => use(upload, store)) : use(upload)));
}

function unknownBenchmark(manifest: NamedManifest, found: Benchmark | null, known: readonly Benchmark[]): Finding[] {
  if (found || manifest.benchmark === undefined) return [];
  const message = `There is no benchmark "${manifest.benchmark}" here, so the run is summed but has no board.`;
  const remedy = `Name one of ${known.map(({ id }) => id).join(", ")}. An admin can add another, under Admin, Benchmarks, or with \`memboard benchmark add\`.`;
  return [{ code: "unknown-benchmark", severity: "warning", message, remedy, track: null, file: null, line: null }];
}

export function reportOf([lead, ...others]: readonly RunReport[]): Report {
  if (!lead) throw new Error("An upload always yields a run.");
  return others.length ? { ...lead, others } : lead;
}
