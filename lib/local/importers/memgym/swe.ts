import { posix } from "node:path";
import { z } from "zod";
import type { BundleRecord, Notice } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import { Amount, claimed, fileIndex, incidental, Label, maybe, noticed, readAs } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { isSweReport, readSweReport } from "../mini-swe-agent/report";
import { actingBaseline, MEMGYM } from "./memory-log";
import { compressionWithheld, isCompressionSound } from "./swe-compression";
import { Replay, type SweFiles, sweSteps } from "./swe-instance";
import { Prediction, SummaryRow, type SweInstance, sweResult, testsRan } from "./swe-outcome";

const Summary = z.object({
  config: incidental(
    z.object({ dataset: Label, agent: Label, model: Label, memory_type: Label, slice: Label, env_type: Label }),
  ),
  results: incidental(z.object({ total_instances: Amount, resolve_rate: Amount })),
  memory_stats: incidental(z.object({ avg_compression_ratio: Amount })),
  instance_results: maybe(z.array(SummaryRow)),
});
type Summary = z.infer<typeof Summary>;
const Predictions = z.record(z.string(), Prediction);

const track = "swe-gym";
const SUFFIXES = [
  ["replay", "_replay.json"],
  ["training", "_training.json"],
  ["trajectory", ".traj.json"],
] as const;

const isSummary = (file: UploadFile): boolean =>
  file.name === "summary.json" && file.has("memory_type", "total_instances");
/** The summary is written last, so an interrupted run is known by its trajectories. */
const isTrace = (file: UploadFile): boolean =>
  (file.name.endsWith("_replay.json") && file.has("instance_id", "memory_strategy")) ||
  (file.name.endsWith(".traj.json") && file.has("num_episodes", "episodes"));
const isOwn = (file: UploadFile): boolean => isSummary(file) || isTrace(file);
const rootOf = ({ folder }: UploadFile): string =>
  posix.basename(folder) === "trajectories" ? posix.dirname(folder) : folder;
const isReport = (file: UploadFile): boolean =>
  isSweReport(file) ||
  (/^.+\..+\.json$/.test(file.name) && file.has("results", "instance_id", "reward") && !isTrace(file));

function tracesIn(files: UploadFile[]): Map<string, SweFiles> {
  const traces = new Map<string, SweFiles>();
  for (const file of files) {
    for (const [kind, suffix] of SUFFIXES) {
      const id = file.name.slice(0, -suffix.length);
      if (file.name.endsWith(suffix)) traces.set(id, { ...traces.get(id), [kind]: file });
    }
  }
  return traces;
}

const untested: Notice = {
  code: "not-evaluated",
  severity: "warning",
  track,
  message: "Nothing shows that any tests ran, as with --skip-eval, so the run's zeros are not counted as failures.",
  remedy:
    "Re-evaluate preds.json, and upload the folder with that report in it. If tests did run, include trajectories/.",
};

const resumed = (covered: number, all: number): Notice => ({
  code: "partial-summary",
  severity: "info",
  track,
  message: `summary.json covers ${covered} of the ${all} instances, as it does after --resume. All ${all} are scored.`,
});

function* summaryRecords(
  summary: Summary,
  file: string,
  instances: number,
  unchecked?: string,
): Generator<BundleRecord> {
  const n = summary.results?.total_instances;
  if (n !== undefined && n < instances) yield noticed(resumed(n, instances), { file });
  yield* claimed(summary.results?.resolve_rate, { track, metric: "success", n, unchecked }, { file });
  const recounted =
    "The harness also counts calls that it does not log, so its logs do not always suffice to redo this.";
  yield* claimed(
    summary.memory_stats?.avg_compression_ratio,
    { track, metric: "compression", unchecked: recounted },
    { file },
  );
}

const DATASETS: [name: RegExp, mode: string | undefined][] = [
  [/gym/i, undefined],
  [/lite$/i, "SWE-bench Lite"],
  [/verified$/i, "SWE-bench Verified"],
  [/^full$|swe-bench$/i, "SWE-bench"],
  [/smith/i, "SWE-smith"],
];

/** The harness runs other datasets too. Each is a mode, so that it is never ranked with SWE-Gym's own instances. */
function modeOf(dataset: string | undefined): string | undefined {
  const known = DATASETS.find(([name]) => name.test(dataset ?? ""));
  return known ? known[1] : dataset;
}

async function readRun(root: string, files: UploadFile[], predictionsFile?: UploadFile): Promise<ImportedRun> {
  const summaryFile = files.find(isSummary);
  const summary = await readAs(Summary, summaryFile);
  const predictions = new Map(Object.entries((await readAs(Predictions, predictionsFile)) ?? {}));
  const traces = tracesIn(files);
  const sample = summary?.config
    ? undefined
    : await readAs(Replay, [...traces.values()].find(({ replay }) => replay)?.replay);
  const system = summary?.config?.memory_type ?? sample?.memory_strategy;
  const baseline = actingBaseline(system);
  const mode = modeOf(summary?.config?.dataset ?? sample?.dataset);
  const reasoner = summary?.config?.model ?? sample?.model ?? [...predictions.values()][0]?.model_name_or_path;
  return {
    part: posix.join(root, track),
    manifest: {
      ...MEMGYM,
      system,
      baseline,
      reasoner,
      mode,
      metadata: summary?.config ?? { dataset: sample?.dataset },
    },
    steps: "first",
    async *records(): AsyncGenerator<BundleRecord> {
      const reports = await Promise.all(
        files.filter((file) => file.folder === root && isReport(file)).map(readSweReport),
      );
      const rows = new Map(summary?.instance_results?.map((row) => [row.instance_id, row]));
      const instances: SweInstance[] = [];
      for (const task of new Set([...rows.keys(), ...predictions.keys(), ...traces.keys()])) {
        const prediction = predictions.get(task);
        const own = traces.get(task) ?? {};
        // A crash writes neither replay nor training file, so any that are there are of an attempt before --resume.
        const latest = prediction?.status === "Error" ? { trajectory: own.trajectory } : own;
        const trace = yield* sweSteps(task, latest, baseline !== undefined);
        const reevaluated = reports.findLast(({ resolved }) => resolved.has(task))?.resolved.get(task);
        instances.push({ task, row: rows.get(task), prediction, trace, reevaluated });
      }
      const run = {
        tested: instances.some(testsRan),
        reevaluated: instances.some(({ reevaluated }) => reevaluated !== undefined),
      };
      const recorded = summary?.memory_stats?.avg_compression_ratio;
      const isSound = isCompressionSound(
        instances.map(({ row, trace }) => ({
          compression: trace.compression,
          inSummary: row !== undefined && row.status !== "Error",
        })),
        recorded,
      );
      if (!isSound) yield noticed({ ...compressionWithheld(recorded), track }, { file: summaryFile?.path ?? null });
      for (const instance of instances) {
        const file = instance.row ? summaryFile : (traces.get(instance.task)?.replay ?? predictionsFile);
        yield { kind: "result", result: sweResult(instance, run, isSound), place: { file: file?.path ?? null } };
      }
      if (!run.tested && !run.reevaluated) yield noticed(untested, { file: summaryFile?.path ?? null });
      const superseded = run.reevaluated ? "It was written before the re-evaluation, which decides." : undefined;
      if (summary && summaryFile) yield* summaryRecords(summary, summaryFile.path, instances.length, superseded);
    },
  };
}

function read(upload: Upload): Promise<ImportedRun[]> {
  const at = fileIndex(upload);
  const roots = [...groupBy(upload.files, rootOf)].filter(([, files]) => files.some(isOwn));
  return Promise.all(roots.map(([root, files]) => readRun(root, files, at(root, "preds.json"))));
}

export const memgymSwe: Importer = {
  id: "memgym",
  name: "MemGym's SWE-Gym folder",
  signature: ["instance_id", "model_patch", "memory_type", "instance_results", "resolve_rate"],
  recognises: ({ files }) => files.some(isOwn),
  read,
};
