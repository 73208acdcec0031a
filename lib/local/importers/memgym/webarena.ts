import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, Id, type Manifest, type Notice } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import {
  Amount,
  claimed,
  type FileAt,
  fileIndex,
  incidental,
  joinPieces,
  Label,
  maybe,
  noticed,
  readAs,
  settingsIn,
} from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { actingBaseline, MEMGYM } from "./memory-log";
import { type WebEpisode, WebRow, webEpisodeRecords } from "./webarena-episode";

const Setup = z.object({ app_name: Label, policy_model: Label, memory_model: Label, observation_mode: Label });
const Args = Setup.extend({
  task_ids: incidental(z.array(Id)),
  summarization_model: Label,
  max_size: Amount,
  keep_first: Amount,
  max_steps: Amount,
  replay_from: Label,
  smart_replay_from: Label,
  prefix_trajectory_dir: Label,
});
type Args = z.infer<typeof Args>;
const Summary = Setup.extend({
  n_tasks: Amount,
  success_rate: Amount,
  results: maybe(z.array(WebRow.extend({ divergence_rate: Amount }))),
});

const track = "webarena";
const OFFLINE = "offline-replay";

const isResult = (file: UploadFile): boolean =>
  (file.name === "result.json" && file.has("example_id", "app_name")) ||
  (file.name === "replay_result.json" && file.has("baseline_success"));
const isSummary = (file: UploadFile): boolean => file.name === "summary.json" && file.has("app_name", "policy_model");
const isOwn = (file: UploadFile): boolean => isResult(file) || isSummary(file);
/** A result stands in `<run>/<app>/<task>/`. */
const rootOf = (file: UploadFile): string => (isResult(file) ? posix.dirname(posix.dirname(file.folder)) : file.folder);

/** One invocation of the harness, which covers one app. */
type Piece = {
  root: string;
  domain: string;
  setup: string;
  manifest: Manifest;
  episodes: WebEpisode[];
  claims: BundleRecord[];
};

function protocolOf(episodes: WebEpisode[], args: Args | undefined, divergenceLogged: boolean): string {
  const any = (holds: (row: WebRow) => unknown): boolean => episodes.some(({ row }) => row && holds(row));
  if (args?.replay_from || divergenceLogged || any((row) => row.baseline_success !== undefined)) return OFFLINE;
  if (args?.smart_replay_from || any((row) => row.smart_replay_info?.smart_replay_applied)) return "smart-replay";
  return args?.prefix_trajectory_dir || any((row) => row.prefix_info?.prefix_applied) ? "prefix" : "live";
}

const classOf = (episodes: WebEpisode[] = []): string | undefined =>
  episodes.find(({ row }) => row?.memory_stats?.model_type)?.row?.memory_stats?.model_type;

async function readEpisodes(files: UploadFile[], at: FileAt): Promise<WebEpisode[]> {
  const episodes: WebEpisode[] = [];
  for (const file of files.filter(isResult)) {
    const row = await readAs(WebRow, file);
    const app = row?.app_name ?? posix.basename(posix.dirname(file.folder));
    const id = row?.example_id ?? row?.task_id ?? posix.basename(file.folder);
    episodes.push({ app, id, row, place: { file: file.path }, trajectory: at(file.folder, "trajectory.json") });
  }
  return episodes;
}

/** A second app in one folder overwrites both top files, so they speak only for the app that they name. */
async function readPieces(root: string, files: UploadFile[], at: FileAt): Promise<Piece[]> {
  const summaryFile = files.find(isSummary);
  const place = { file: summaryFile?.path ?? posix.join(root, "args.json") };
  const [summary, args] = [await readAs(Summary, summaryFile), await readAs(Args, at(root, "args.json"))];
  const episodes = await readEpisodes(files, at);
  // A result also stands for the task that its folder is named after, so that an edited id does not count it twice.
  const seen = new Set([
    ...episodes.map(({ app, id }) => `${app}/${id}`),
    ...files.filter(isResult).map(({ folder }) => folder.split("/").slice(-2).join("/")),
  ]);
  const addUnseen = (app: string | undefined, id: string | undefined, row?: WebRow): void => {
    if (app && id && !seen.has(`${app}/${id}`))
      episodes.push({ app, id, row, place, trajectory: at(root, app, id, "trajectory.json") });
    seen.add(`${app}/${id}`);
  };
  for (const row of summary?.results ?? [])
    addUnseen(row.app_name ?? summary?.app_name, row.example_id ?? row.task_id, row);
  // Tasks that were planned and left no row are ungraded, so that an interrupted run does not pass for a whole one.
  if (args?.app_name !== summary?.app_name) for (const id of args?.task_ids ?? []) addUnseen(args?.app_name, id);

  const apps = groupBy(episodes, ({ app }) => app);
  const described = args ?? summary;
  const describedClass = classOf(apps.get(described?.app_name ?? ""));
  return Array.from(apps, ([app, own]) => {
    const [ownArgs, ownSummary] = [
      args?.app_name === app ? args : undefined,
      summary?.app_name === app ? summary : undefined,
    ];
    const ownClass = classOf(own);
    const differs = ownClass && describedClass && ownClass !== describedClass;
    const system = (differs ? undefined : described?.memory_model) ?? ownClass;
    const protocol = protocolOf(
      own,
      ownArgs,
      Boolean(ownSummary?.results?.some((row) => row.divergence_rate !== undefined)),
    );
    const mode = described?.observation_mode === "vision" ? `${protocol}, vision` : protocol;
    const reasoner = described?.policy_model;
    const metadata = {
      summarization_model: args?.summarization_model,
      max_size: args?.max_size,
      max_steps: args?.max_steps,
    };
    const baseline = actingBaseline(system);
    const parameters = settingsIn(
      baseline ? { max_steps: args?.max_steps } : { ...metadata, keep_first: args?.keep_first },
    );
    const claim = { track, metric: "success", n: ownSummary?.n_tasks, slice: { name: "app", value: app } };
    return {
      root,
      domain: app,
      setup: JSON.stringify([system, reasoner, mode, metadata]),
      manifest: { ...MEMGYM, system, baseline, reasoner, mode, parameters, metadata },
      episodes: own,
      claims: claimed(ownSummary?.success_rate, claim, place),
    };
  });
}

const copiedOutcomes: Notice = {
  code: "not-rankable",
  severity: "error",
  track,
  message:
    "This is an offline replay. It copies each task's success from the baseline, and so says nothing of its own.",
  remedy: "Run it live, with a prefix, or as a smart replay.",
};

async function read(upload: Upload): Promise<ImportedRun[]> {
  const at = fileIndex(upload);
  const roots = [...groupBy(upload.files.filter(isOwn), rootOf)];
  const pieces = await Promise.all(roots.map(([root, files]) => readPieces(root, files, at)));
  return joinPieces(pieces.flat()).map((run) => ({
    part: posix.join(run[0].root, run[0].domain),
    manifest: run[0].manifest,
    async *records(): AsyncGenerator<BundleRecord> {
      if (run[0].manifest.mode?.startsWith(OFFLINE)) yield noticed(copiedOutcomes, { file: null });
      for (const { episodes, claims } of run) {
        for (const episode of episodes) yield* webEpisodeRecords(episode);
        yield* claims;
      }
    },
  }));
}

export const memgymWebArena: Importer = {
  id: "memgym",
  name: "MemGym's WebArena folder",
  signature: ["example_id", "app_name", "instruction", "policy_model", "max_steps_reached"],
  recognises: ({ files }) => files.some(isOwn),
  read,
};
