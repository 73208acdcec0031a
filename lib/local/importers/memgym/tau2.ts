import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, Id, type Manifest } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import {
  Amount,
  claimed,
  type FileAt,
  fileIndex,
  incidental,
  Label,
  maybe,
  noticed,
  readAs,
  settingsIn,
} from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { actingBaseline, MEMGYM } from "./memory-log";
import { type Tau2Episode, Tau2Row, tau2EpisodeRecords } from "./tau2-episode";

const Args = z.object({
  agent_llm: Label,
  user_llm: Label,
  nl_judge_model: Label,
  summarization_model: Label,
  memory_model: Label,
  memory_side: Label,
  task_split_name: Label,
  seed: Amount,
  max_steps: Amount,
  max_size: Amount,
  keep_first: Amount,
  keep_last: Amount,
  condensation_ratio: Amount,
  tasks: incidental(z.array(z.tuple([z.string(), Id]))),
});

const PhaseSummary = z.object({
  memory_model: Label,
  agent_llm: Label,
  n_tasks: Amount,
  success_rate: Amount,
  results: maybe(z.array(Tau2Row)),
});

const TopSummary = z.object({
  memory_model: Label,
  comparison: incidental(
    z.object({ baseline_success_rate: Amount, memory_success_rate: Amount, n_baseline: Amount, n_memory: Amount }),
  ),
});

/** The name by which the harness's options know each class, so that a run is called the same with or without them. */
const STRATEGIES = new Map([
  ["Tau2SummarizingMemory", "tau2_summarizing"],
  ["Tau2StructuredSummary", "tau2_structured"],
]);

const isResult = (file: UploadFile): boolean =>
  file.name === "result.json" && file.has("domain", "task_id", "solo_mode");
const isPhaseSummary = (file: UploadFile): boolean =>
  file.name === "summary.json" && file.has("phase", "n_tasks", "domains");

/** A result stands in `<phase>/<domain>/<task>/`. */
const phaseFolder = (file: UploadFile): string =>
  isResult(file) ? posix.dirname(posix.dirname(file.folder)) : file.folder;

const taskOf = ({ domain, task_id }: Tau2Row): string | undefined =>
  domain === undefined || task_id === undefined ? undefined : `${domain}/${task_id}`;

/** Rows of the summary stand in for tasks with no result of their own. Those of crashed workers name no task. */
function fromSummary(episodes: Tau2Episode[], rows: Tau2Row[], planned: string[], file: string): Tau2Episode[] {
  const onDisk = new Set(episodes.map(({ task }) => task));
  const named = new Set([...onDisk, ...rows.map(taskOf)]);
  const lost = planned.filter((task) => !named.has(task));
  const accountedFor = lost.length === rows.filter((row) => !taskOf(row)).length;
  return rows.flatMap((row, index) => {
    const task = taskOf(row) ?? (accountedFor ? lost.shift() : undefined) ?? `unnamed/${index + 1}`;
    const domain = task.startsWith("unnamed/") ? undefined : task.slice(0, task.indexOf("/"));
    const place = { file, path: `results ${index + 1}` };
    return onDisk.has(task) ? [] : { task, row: { ...row, domain }, place, files: [] };
  });
}

async function readPhase(
  folder: string,
  own: UploadFile[],
  at: FileAt,
  byFolder: Map<string, UploadFile[]>,
): Promise<ImportedRun> {
  const root = posix.dirname(folder);
  const summaryFile = own.find(isPhaseSummary);
  const topFile = root === folder ? undefined : at(root, "summary.json");
  const { tasks = [], ...args } = (await readAs(Args, at(root, "args.json"))) ?? Args.parse({});
  const [summary, top] = [await readAs(PhaseSummary, summaryFile), await readAs(TopSummary, topFile)];
  const onDisk: Tau2Episode[] = [];
  for (const file of own.filter(isResult)) {
    const row = await readAs(Tau2Row, file);
    const task = row && taskOf(row);
    if (task) onDisk.push({ task, row, place: { file: file.path }, files: byFolder.get(file.folder) ?? [] });
  }
  const planned = tasks.map((task) => task.join("/"));
  const episodes = [...onDisk, ...fromSummary(onDisk, summary?.results ?? [], planned, summaryFile?.path ?? folder)];

  const isBaseline = posix.basename(folder) === "baseline";
  const [used] = episodes.flatMap(
    ({ row: { memory_stats: stats } }) => stats?.agent?.model_type ?? stats?.user?.model_type ?? [],
  );
  const seen = used ? (STRATEGIES.get(used) ?? used) : episodes.some(({ row }) => row.evaluation) ? "none" : undefined;
  const system = isBaseline ? "none" : (summary?.memory_model ?? args.memory_model ?? top?.memory_model ?? seen);
  const { seed, max_steps, max_size, keep_first, keep_last, condensation_ratio, memory_side, summarization_model } =
    args;
  const strategy = { max_size, keep_first, keep_last, condensation_ratio, memory_side, summarization_model };
  const manifest: Manifest = {
    ...MEMGYM,
    system,
    baseline: actingBaseline(system),
    reasoner: summary?.agent_llm ?? args.agent_llm ?? episodes.find(({ row }) => row.agent_llm)?.row.agent_llm,
    parameters: settingsIn({ seed, max_steps }, actingBaseline(system) ? {} : strategy),
    metadata: isBaseline ? { ...args, memory_model: "none", memory_side: "none" } : args,
  };
  return {
    part: folder,
    manifest,
    async *records(): AsyncGenerator<BundleRecord> {
      for (const episode of episodes) yield* tau2EpisodeRecords(episode);
      const claim = { track: "tau2", metric: "success" };
      const place = { file: summaryFile?.path ?? null };
      yield* claimed(summary?.success_rate, { ...claim, n: summary?.n_tasks }, place);
      const phase = isBaseline ? "baseline" : "memory";
      const compared = top?.comparison?.[`${phase}_success_rate`];
      if (compared !== summary?.success_rate)
        yield* claimed(compared, { ...claim, n: top?.comparison?.[`n_${phase}`] }, { file: topFile?.path ?? null });
      if (manifest.baseline && posix.basename(folder) === "memory") {
        const message = "The memory phase ran with no memory strategy, so it is a baseline too.";
        yield noticed(
          { code: "no-memory-used", severity: "warning", message, remedy: "Run it with a memory model." },
          place,
        );
      }
    },
  };
}

const isOwn = (file: UploadFile): boolean => isResult(file) || isPhaseSummary(file);

async function read(upload: Upload): Promise<ImportedRun[]> {
  const [at, byFolder] = [fileIndex(upload), groupBy(upload.files, ({ folder }) => folder)];
  const phases = [...groupBy(upload.files.filter(isOwn), phaseFolder)];
  // The memory phase comes first, so that it leads even where it turns out to be a baseline.
  phases.sort(([a], [b]) => Number(a.endsWith("baseline")) - Number(b.endsWith("baseline")));
  return Promise.all(phases.map(([folder, files]) => readPhase(folder, files, at, byFolder)));
}

export const memgymTau2: Importer = {
  id: "memgym",
  name: "MemGym's tau2 folder",
  signature: ["domain", "task_id", "solo_mode", "evaluation", "memory_stats", "memory_side", "agent_llm"],
  recognises: ({ files }) => files.some(isOwn),
  read,
};
