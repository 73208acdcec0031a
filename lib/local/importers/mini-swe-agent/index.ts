import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, type Check, FORMAT, Id, isObject, messageText, parseAt } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { readJson, type UploadFile } from "@/lib/local/files";
import { Amount, claimed, incidental, Label, maybe } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { stepRecords } from "../transcript";
import { chatMessage, repositorySlice, SweMessage, usageOf } from "./messages";
import { isSweReport, readSweReport } from "./report";

const Trajectory = z.object({
  instance_id: maybe(Id),
  messages: z.array(SweMessage),
  info: maybe(
    z.object({
      exit_status: Label,
      submission: incidental(z.string()),
      model_stats: incidental(z.object({ instance_cost: Amount })),
      // The rest of the configuration can hold credentials, and is never read.
      config: incidental(z.object({ model: z.object({ model_name: Label }) })),
    }),
  ),
});

const Tests = maybe(z.object({ failure: z.array(z.string()) }));
const InstanceReport = z.object({
  resolved: maybe(z.boolean()),
  tests_status: maybe(z.object({ FAIL_TO_PASS: Tests, PASS_TO_PASS: Tests })),
});
type InstanceReport = z.infer<typeof InstanceReport>;

const SUFFIX = /\.traj(\.json)?$/;
const FAILURES_NAMED = 10;

/** `trajectory_format` comes last in a long file. SWE-agent's files have the same suffix, and a `trajectory`. */
const isTrajectory = (file: UploadFile): boolean =>
  file.has("trajectory_format", "messages") ||
  (SUFFIX.test(file.name) && file.has("exit_status") && !file.has("trajectory"));
const isInstanceReport = (file: UploadFile): boolean =>
  file.name === "report.json" && (file.has("tests_status") || file.has("patch_exists"));

const readTrajectory = async (file: UploadFile): Promise<z.infer<typeof Trajectory>> =>
  parseAt(Trajectory, await readJson(file), { file: file.path });

/** The SWE-bench harness nests a report under its instance's id. Published copies name it only by their folder. */
async function readInstanceReport(file: UploadFile): Promise<[string, InstanceReport]> {
  const value = await readJson(file);
  const [nested] =
    isObject(value) && !("patch_exists" in value || "tests_status" in value) ? Object.entries(value) : [];
  const [id, report] = nested ?? [posix.basename(file.folder), value];
  return [id, parseAt(InstanceReport, report, { file: file.path })];
}

function checksOf(report: InstanceReport | undefined): Check[] {
  return Object.entries(report?.tests_status ?? {}).flatMap(([name, tests]) => {
    if (!tests) return [];
    const { failure } = tests;
    const detail = failure.length
      ? `${failure.length} failed: ${failure.slice(0, FAILURES_NAMED).join(", ")}`
      : undefined;
    return { name, passed: failure.length === 0, detail };
  });
}

async function* records(files: UploadFile[]): AsyncGenerator<BundleRecord> {
  const reports = new Map<string, InstanceReport>();
  for (const file of files.filter(isInstanceReport)) reports.set(...(await readInstanceReport(file)));
  const runReports = await Promise.all(files.filter(isSweReport).map(readSweReport));
  for (const { rate, total, file } of runReports)
    yield* claimed(rate, { track: "main", metric: "score", n: total }, { file });

  const outcomeOf = (task: string, patch?: string): { reward?: number; checks: Check[] } => {
    const report = reports.get(task);
    const resolved = report?.resolved ?? runReports.findLast((run) => run.resolved.has(task))?.resolved.get(task);
    // The SWE-bench harness writes no report for an empty patch, and counts it as unresolved.
    if (resolved === undefined && patch?.trim() === "" && reports.size) return { reward: 0, checks: [] };
    return { reward: resolved === undefined ? undefined : Number(resolved), checks: checksOf(report) };
  };
  const unseen = new Set(reports.keys());
  for (const file of files.filter(isTrajectory)) {
    const place = { file: file.path };
    const { instance_id: task = file.name.replace(SUFFIX, ""), info, messages } = await readTrajectory(file);
    unseen.delete(task);
    const asked = messages.find(({ role }) => role === "user");
    const usage = usageOf(messages);
    const result = {
      task,
      track: "main",
      episode: task,
      slices: repositorySlice(task),
      question: asked && messageText(asked),
      answer: info?.submission,
      ...outcomeOf(task, info?.submission),
      usage: { ...usage, costUsd: info?.model_stats?.instance_cost ?? usage.costUsd },
      metadata: { exitStatus: info?.exit_status },
    };
    yield { kind: "result", result, place };
    yield* stepRecords({ episode: task, messages: messages.map(chatMessage) }, place);
  }
  for (const task of unseen) {
    const result = { task, track: "main", slices: repositorySlice(task), ...outcomeOf(task) };
    yield { kind: "result", result, place: { file: null } };
  }
}

/** One run, unless an instance occurs twice: the folders at the top are then split until none does. */
function splitRuns(files: UploadFile[], depth = 1): [string, UploadFile[]][] {
  const trajectories = files.filter(isTrajectory);
  const prefix = (file: UploadFile, parts: number): string => file.path.split("/").slice(0, parts).join("/");
  const [first] = trajectories;
  if (!first) return [];
  const distinct = new Set(trajectories.map(({ name }) => name)).size === trajectories.length;
  if (distinct || files.every(({ path }) => path.split("/").length < depth)) return [[prefix(first, depth - 1), files]];
  return [...groupBy(files, (file) => prefix(file, depth)).values()].flatMap((group) => splitRuns(group, depth + 1));
}

async function readRun([part, files]: [string, UploadFile[]]): Promise<ImportedRun> {
  const first = files.find(isTrajectory);
  const reasoner = first && (await readTrajectory(first)).info?.config?.model.model_name;
  return { part, manifest: { format: FORMAT, system: "mini-swe-agent", reasoner }, records: () => records(files) };
}

export const miniSweAgentImporter: Importer = {
  id: "mini-swe-agent",
  name: "mini-swe-agent's trajectories",
  signature: ["trajectory_format", "exit_status", "submission", "model_stats", "messages", "tests_status"],
  recognises: ({ files }) => files.some(isTrajectory),
  read: ({ files }) => Promise.all(splitRuns(files).map(readRun)),
};
