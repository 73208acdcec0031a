import { z } from "zod";
import {
  type BundleRecord,
  Id,
  InputError,
  type Manifest,
  type Notice,
  type Place,
  parseAt,
  type Result,
} from "@/lib/core/bundle";
import { DEFAULT_THRESHOLD } from "@/lib/core/scoring/graders/prediction";
import { readJson, type Upload, type UploadFile } from "@/lib/local/files";
import { Amount, claimed, incidental, Label, maybe, noticed } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { MEMGYM } from "./memory-log";

const Report = z.object({
  dataset: Label,
  memory_name: Label,
  n: Amount,
  n_covered: Amount,
  threshold: z.number().min(0).max(1),
  auroc: Amount,
  ece: Amount,
  accuracy: Amount,
  coverage: Amount,
  safe_f1: Amount,
  harmful_f1: Amount,
  accuracy_at_threshold: Amount,
});
type Report = z.infer<typeof Report>;

const Truth = z.union([z.literal([0, 1]).transform(Boolean), z.boolean()], {
  error: "expected 1 for safe or 0 for harmful",
});
const Common = z.object({
  prob_safe: z.number().min(0).max(1),
  trajectory_id: incidental(Id),
  instance_id: incidental(Id),
  step: Amount,
  perturbation: Label,
  compression_ratio: Amount,
});
const ModelRow = Common.extend({ true_label: Truth }).transform(({ true_label, ...row }) => ({
  ...row,
  label: true_label,
}));
const StrategyRow = Common.extend({ label: Truth });
type Row = z.infer<typeof StrategyRow>;

const Rows = z.array(z.unknown());
const ModelFile = z.object({ reports: maybe(z.array(Report)), per_row_predictions: z.record(z.string(), Rows) });
const StrategyFile = z.object({ report: Report, rows: Rows });

const track = "memrm";
const TRAINING_DATA = "train-sanity";

const isModelFile = (file: UploadFile): boolean => file.has("per_row_predictions") || file.has("reports", "n_harmful");
const isStrategyFile = (file: UploadFile): boolean => file.has("report", "memory_name", "prob_safe");

const onTrainingData: Notice = {
  code: "not-rankable",
  severity: "error",
  track,
  message: `${TRAINING_DATA} is the data that MemRM was trained on.`,
  remedy: "Evaluate on iid-heldout or one of the out-of-distribution sets.",
};

const otherThreshold = (threshold: number): Notice => ({
  code: "other-threshold",
  severity: "warning",
  track,
  message: `Coverage is taken at this run's threshold of ${threshold}, and cannot be compared with that at ${DEFAULT_THRESHOLD}.`,
});

const assumedThreshold: Notice = {
  code: "assumed-threshold",
  severity: "warning",
  track,
  message: `The file has no reports, and so no threshold. Coverage is taken at the usual ${DEFAULT_THRESHOLD}.`,
  remedy: "If the run used another, upload the file as the harness wrote it.",
};

function* reportRecords(report: Report, place: Place): Generator<BundleRecord> {
  const { n, auroc, ece, accuracy, coverage, safe_f1, harmful_f1, threshold } = report;
  for (const [metric, value] of Object.entries({
    auroc,
    ece,
    accuracy,
    coverage,
    "safe-f1": safe_f1,
    "harmful-f1": harmful_f1,
  }))
    yield* claimed(value, { track, metric, n }, place);
  yield* claimed(report.accuracy_at_threshold, { track, metric: "covered-accuracy", n: report.n_covered }, place);
  if (threshold !== DEFAULT_THRESHOLD) yield noticed(otherThreshold(threshold), place);
}

type Evaluated = { file: string; dataset: string; rows: unknown[]; schema: z.ZodType<Row>; report?: Report };

/** Rows have no ids of their own, so a task is a position. Those of one trajectory form a cluster. */
function* records({ file, dataset, rows, schema, report }: Evaluated): Generator<BundleRecord> {
  for (const [index, value] of rows.entries()) {
    const place = { file, path: `${dataset} ${index + 1}` };
    const {
      prob_safe: probSafe,
      label: safe,
      trajectory_id,
      perturbation,
      ...metadata
    } = parseAt(schema, value, place);
    const result: Result = {
      task: `${dataset}#${index}`,
      track,
      cluster: trajectory_id ?? metadata.instance_id,
      slices: perturbation ? { perturbation } : undefined,
      answer: probSafe,
      gold: safe ? "safe" : "harmful",
      prediction: { probSafe, safe, threshold: report?.threshold },
      metadata,
    };
    yield { kind: "result", result, place };
  }
  if (report) yield* reportRecords(report, { file });
  else yield noticed(assumedThreshold, { file });
  if (dataset === TRAINING_DATA) yield noticed(onTrainingData, { file });
}

function runOf(evaluated: Evaluated, manifest: Partial<Manifest>): ImportedRun {
  return {
    part: `${evaluated.file}#${evaluated.dataset}`,
    manifest: { ...MEMGYM, ...manifest },
    records: () => records(evaluated),
  };
}

/** Figures pooled over datasets would mean nothing, so each is a run, with the dataset as its mode. */
async function readFile(source: UploadFile): Promise<ImportedRun[]> {
  const [value, file] = [await readJson(source), source.path];
  if (isStrategyFile(source)) {
    const { report, rows } = parseAt(StrategyFile, value, { file });
    return [
      runOf(
        { file, dataset: "rows", rows, schema: StrategyRow, report },
        { system: report.memory_name, mode: "memory-strategy" },
      ),
    ];
  }
  const { reports = [], per_row_predictions } = parseAt(ModelFile, value, { file });
  return Object.entries(per_row_predictions)
    .sort(([a], [b]) => Number(a === TRAINING_DATA) - Number(b === TRAINING_DATA))
    .map(([dataset, rows]) => {
      const report = reports.find((one) => one.dataset === dataset);
      if (!report && reports.length > 0)
        throw new InputError(
          { file, path: "reports" },
          `no report has the "dataset" of the rows under "${dataset}", so their threshold is unknown.`,
          "Give the report and its rows the same name.",
        );
      return runOf({ file, dataset, rows, schema: ModelRow, report }, { mode: dataset });
    });
}

const isOwn = (file: UploadFile): boolean => isModelFile(file) || isStrategyFile(file);

export const memgymMemRm: Importer = {
  id: "memgym",
  name: "MemRM's predictions",
  signature: ["per_row_predictions", "prob_safe", "pred_label", "true_label", "auroc"],
  recognises: ({ files }) => files.some(isOwn),
  read: async ({ files }: Upload) => (await Promise.all(files.filter(isOwn).map(readFile))).flat(),
};
