import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, type Claim, type Declared, FORMAT, Id, type Notice, parseAt } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { openDocument, type Row, readJson, type UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, noticed, settingsIn } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { resultOf, Sample, stepsOf } from "./sample";

const Arguments = incidental(z.record(z.string(), z.unknown()));

/** Only these fields are read, so that no key among a model's arguments reaches a record. */
const Header = z.object({
  eval: z.object({
    task: z.string(),
    solver: z.string().nullish(),
    model: z.string(),
    task_args: Arguments,
    solver_args: Arguments,
    model_generate_config: incidental(
      z.object({ seed: Amount, temperature: Amount, top_p: Amount, max_tokens: Amount, reasoning_effort: Label }),
    ),
    dataset: z.object({ sample_ids: z.array(Id).nullish() }).optional(),
    config: z.object({ epochs: z.int().nullish(), epochs_reducer: z.array(z.string()).nullish() }).optional(),
  }),
  results: z
    .object({
      completed_samples: z.int().optional(),
      headline: incidental(z.object({ scorer: Label, score: Label, reducer: Label })),
      scores: z
        .array(
          z.object({
            name: z.string(),
            scorer: z.string().optional(),
            reducer: z.string().nullish(),
            scored_samples: z.int().nullish(),
            metrics: z.record(z.string(), z.object({ value: z.unknown() })),
          }),
        )
        .default([]),
    })
    .nullish(),
});
type Header = z.infer<typeof Header>;
type Score = NonNullable<Header["results"]>["scores"][number];

const JOURNAL_START = /(^|\/)_journal\/start\.json$/;
const SAMPLE = /(^|\/)samples\/[^/]*_epoch_\d+\.json$/;

/** A `.json` log, the header of an unpacked `.eval`, or what a log that was never finished has in its place. */
const isLog = (file: UploadFile): boolean =>
  !SAMPLE.test(file.path) &&
  file.has("eval", "task") &&
  (file.has("run_id") || file.has("status", "model", "config")) &&
  !file.isJsonLines();

export const inspectImporter: Importer = {
  id: "inspect",
  name: "an Inspect log",
  signature: ["eval", "run_id", "task", "dataset", "plan", "samples"],
  recognises: ({ files }) => files.some(isLog),
  async read({ files }, declared) {
    const logs = files.filter(isLog);
    const finished = (start: UploadFile): boolean =>
      logs.some(({ path }) => path === posix.join(start.folder, "../header.json"));
    const runs: ImportedRun[] = [];
    for (const log of logs) {
      // Inspect keeps the headers of a folder's logs in an index of this name.
      if (log.name === "logs.json" && !log.has("samples", "epoch")) continue;
      if (!(JOURNAL_START.test(log.path) && finished(log))) runs.push(await runOf(log, files, declared));
    }
    return runs;
  },
};

async function runOf(log: UploadFile, files: UploadFile[], declared: Declared): Promise<ImportedRun> {
  const place = { file: log.path };
  const document = await openDocument(log);
  const header = parseAt(
    Header,
    { eval: await document.field("eval"), results: await document.field("results") },
    place,
  );
  const { solver, task, model, task_args, solver_args, model_generate_config } = header.eval;
  const parameters = settingsIn(solver_args, task_args, model_generate_config);
  const lead = headlineOf(header);
  const chosen = lead && { scorer: lead.scorer ?? lead.name, name: lead.name };
  return {
    part: log.path,
    manifest: { format: FORMAT, system: solver ?? task, reasoner: model, parameters },
    async *records(): AsyncGenerator<BundleRecord> {
      const absent = new Set(header.eval.dataset?.sample_ids);
      for await (const { value, place } of samplesOf(log, files)) {
        const sample = parseAt(Sample, value, place);
        absent.delete(sample.id);
        yield { kind: "result", result: resultOf(sample, chosen), place };
        for (const step of stepsOf(sample)) yield { kind: "step", step, place };
      }
      for (const claim of claimsOf(header, declared.track ?? "main")) yield { kind: "claim", claim, place };
      if (absent.size) yield noticed(missingSamples([...absent]), place);
    },
  };
}

/** The log is opened again here, so that a folder of logs is never in memory all at once. */
async function* samplesOf(log: UploadFile, files: UploadFile[]): AsyncGenerator<Row> {
  yield* (await openDocument(log)).items("samples");
  const unpacked = log.name === "header.json" || JOURNAL_START.test(log.path);
  const folder = posix.join(log.folder, log.name === "header.json" ? "samples/" : "../samples/");
  for (const file of unpacked ? files : []) {
    if (file.path.startsWith(folder)) yield { value: await readJson(file), place: { file: file.path } };
  }
}

/** The score that Inspect itself leads with: the one that the task names, or else the first. */
function headlineOf({ results }: Header): Score | undefined {
  const { scores = [], headline } = results ?? {};
  const named = scores.filter(({ scorer, name }) => scorer === headline?.scorer && name === headline?.score);
  return named.find(({ reducer }) => reducer === headline?.reducer) ?? named[0] ?? scores[0];
}

function claimsOf(header: Header, track: string): Claim[] {
  const [{ config }, score] = [header.eval, headlineOf(header)];
  const value = (score?.metrics.accuracy ?? score?.metrics.mean)?.value;
  if (typeof value !== "number" || Number.isNaN(value)) return [];
  const reducer = score?.reducer ?? config?.epochs_reducer?.[0] ?? "mean";
  const epochs = config?.epochs ?? 1;
  const unchecked =
    reducer !== "mean" && epochs > 1
      ? `The log folds its epochs by ${reducer}, and the server by their mean.`
      : undefined;
  // Older logs count only the epochs that ended without an error.
  const completed = header.results?.completed_samples;
  const n = score?.scored_samples ?? (completed ? Math.ceil(completed / epochs) : undefined);
  return [{ track, metric: "score", value, n, unchecked }];
}

const missingSamples = (ids: string[]): Notice => ({
  code: "missing-tasks",
  severity: "warning",
  message: `The log lacks ${formatCount(ids.length)} of the samples that it lists, such as "${ids[0]}".`,
  remedy: "Finish the run with `inspect eval-retry`, and keep the samples in the log.",
});
