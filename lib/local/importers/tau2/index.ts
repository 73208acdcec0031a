import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, type Declared, FORMAT, InputError, type Manifest, parseAt } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { type Document, openDocument, type Row, readJson, type Upload, type UploadFile } from "@/lib/local/files";
import { Amount, claimed, incidental, joinPieces, Label, maybe, readAs, settingsIn } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { simulationRecords, Tau2Task } from "./simulations";

/** `llm_args` has been seen to hold API keys, and is never read. */
const Party = incidental(z.object({ implementation: Label, llm: Label }));
const Info = maybe(
  z.object({
    num_trials: Amount,
    seed: Amount,
    max_steps: Amount,
    git_commit: Label,
    agent_info: Party,
    user_info: Party,
    environment_info: incidental(z.object({ domain_name: Label })),
    audio_native_config: incidental(z.object({})),
  }),
);

/** The leaderboard's `submission.json`, whose rates are percentages. */
const Submission = z.object({ results: z.record(z.string(), maybe(z.record(z.string(), Amount))) });

type Piece = {
  file: UploadFile;
  /** Kept so that it is parsed only once, unless that would hold a folder of large files at once. */
  document?: Document;
  domain: string;
  setup: string;
  manifest: Manifest;
  plannedTrials?: number;
};

const isResults = (file: UploadFile): boolean =>
  file.opener() === "{" &&
  (file.has("agent_info", "environment_info") ||
    file.has("simulations", "task_id") ||
    file.has("tasks", "user_scenario", "evaluation_criteria"));

const isSubmission = (file: UploadFile): boolean => file.name === "submission.json" && file.has("results", "pass_1");

const KEPT_BYTES = 32 * 2 ** 20;

async function readPiece(file: UploadFile, declared: Declared, alone: boolean, isKept: boolean): Promise<Piece> {
  const document = await openDocument(file);
  const info = parseAt(Info, await document.field("info"), { file: file.path, path: "info" });
  // Files that were put together by hand have no `info`, and may name these at the top.
  const label = async (name: string): Promise<string | undefined> => Label.parse(await document.field(name));
  const named = info?.environment_info?.domain_name ?? (await label("domain"));
  const domain = (alone ? declared.track : undefined) ?? named ?? declared.track;
  if (!domain)
    throw new InputError(
      { file: file.path },
      "this does not name its domain.",
      "Declare it as the track, such as airline: on the run's page, or with --track.",
    );
  const system = info?.agent_info ? info.agent_info.implementation : await label("agent");
  const reasoner = info?.agent_info ? info.agent_info.llm : await label("model");
  const solo = info?.user_info?.implementation === "dummy_user" ? "solo" : undefined;
  const mode = info?.audio_native_config ? "voice" : solo;
  const metadata = { userModel: info?.user_info?.llm, maxSteps: info?.max_steps, harnessCommit: info?.git_commit };
  const parameters = settingsIn({ seed: info?.seed, max_steps: info?.max_steps });
  return {
    file,
    document: isKept ? document : undefined,
    domain,
    setup: JSON.stringify([system, reasoner, mode, metadata.userModel]),
    manifest: { format: FORMAT, benchmark: "tau2", system, reasoner, mode, parameters, metadata },
    plannedTrials: info?.num_trials,
  };
}

/** In the directory form, each simulation is a file of its own. */
async function* simulationsOf(upload: Upload, file: UploadFile, document: Document): AsyncGenerator<Row> {
  const folder = posix.join(file.folder, "simulations");
  const own = upload.files.filter((one) => one.folder === folder && one.has("task_id") && !isResults(one));
  if (own.length === 0) return yield* document.items("simulations");
  for (const one of own) yield { value: await readJson(one), place: { file: one.path } };
}

async function* pieceRecords(upload: Upload, piece: Piece): AsyncGenerator<BundleRecord> {
  const { file, domain, plannedTrials } = piece;
  const document = piece.document ?? (await openDocument(file));
  const place = { file: file.path };
  const tasks = new Map<string, Tau2Task>();
  for await (const row of document.items("tasks")) {
    const task = parseAt(Tau2Task, row.value, row.place);
    tasks.set(task.id, task);
  }
  yield* simulationRecords({ domain, tasks, plannedTrials, simulations: simulationsOf(upload, file, document), place });
  if (!file.has("pass_rate")) return;
  const [rate, n] = [
    Amount.parse(await document.field("pass_rate")),
    Amount.parse(await document.field("total_tasks")),
  ];
  yield* claimed(rate && rate > 1 ? fraction(rate) : rate, { track: domain, metric: "pass^1", n }, place);
}

const fraction = (percent: number): number => Number((percent / 100).toPrecision(12));

async function* submissionClaims(file: UploadFile, domains: string[]): AsyncGenerator<BundleRecord> {
  const submission = await readAs(Submission, file);
  for (const track of domains) {
    for (const [name, percent] of Object.entries(submission?.results[track] ?? {})) {
      if (!/^pass_\d+$/.test(name) || percent === undefined) continue;
      yield* claimed(fraction(percent), { track, metric: name.replace("_", "^") }, { file: file.path });
    }
  }
}

async function read(upload: Upload, declared: Declared): Promise<ImportedRun[]> {
  const files = upload.files.filter(isResults);
  const pieces: Piece[] = [];
  const alone = files.length === 1;
  const isKept = alone || total(files.map(({ size }) => size)) <= KEPT_BYTES;
  for (const file of files) pieces.push(await readPiece(file, declared, alone, isKept));
  const runs = joinPieces(pieces);
  // Among several runs, there is no telling which one a submission speaks of.
  const submission = runs.length === 1 ? upload.files.find(isSubmission) : undefined;
  return runs.map((run) => ({
    part: run[0].file.path,
    manifest: run[0].manifest,
    async *records() {
      for (const piece of run) yield* pieceRecords(upload, piece);
      if (submission)
        yield* submissionClaims(
          submission,
          run.map(({ domain }) => domain),
        );
    },
  }));
}

export const tau2Importer: Importer = {
  id: "tau2",
  name: "tau2-bench's results",
  signature: ["simulations", "agent_info", "environment_info", "task_id", "reward_info", "termination_reason"],
  recognises: ({ files }) => files.some(isResults),
  read,
};
