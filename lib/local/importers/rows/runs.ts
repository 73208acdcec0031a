import { FORMAT, type Manifest, type Notice, textOf } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { withBundleParts } from "../bundle";
import type { ImportedRun } from "../importer";
import { preferring } from "./choose";
import { aboutValue, cutoffIn, parametersIn } from "./header";
import { joinSheets } from "./join";
import { ABOUT, HINTS } from "./names";
import type { Refiner } from "./placement";
import { readingOf } from "./reading";
import { recordsOf } from "./records";
import type { Run } from "./run";
import type { Sheet } from "./sheets";
import { addSummaries } from "./summaries";
import { named } from "./survey";

/** The official harness names its fields after the reasoner, and forks after their memory system. */
const REASONER = /^((?:gpt|o\d|claude|gemini|gemma|llama|mistral|qwen|deepseek).*?)(?:_[a-z]+_top_\d+)?$/i;

/** A plain table is a run of its own, unless its header names the same system as another's. */
function systemOf(sheet: Sheet): unknown {
  const stated = sheet.cast.isLog ? "" : aboutValue(sheet.source.headerOf(sheet.files), ABOUT.system);
  return stated === undefined ? sheet : `${stated} ${sheet.label}`;
}

const isAnswered = ({ casts }: Run): boolean => casts.some((cast) => !cast.isLog || cast.has("answer", "verdict"));
const stemOf = ({ lead }: Run): string | undefined => lead.files[0]?.path.replace(/\.(jsonl?|[ct]sv)$/i, "");

/** Makes runs of the sheets, each with the summaries that stand beside it. */
export async function runsOf(sheets: Sheet[], refiner?: Refiner): Promise<ImportedRun[]> {
  const all: Run[] = [];
  for (const group of groupBy(sheets, systemOf).values()) all.push(...(await joinSheets(group)));
  const answered = preferring(all, isAnswered);
  const skipped: Run[] = [];
  for (const run of answered) if (answered.length > 1 && (await wasSkipped(run))) skipped.push(run);
  const runs = preferring(answered, (run) => !skipped.includes(run));
  for (const run of runs) if (!skipped.includes(run)) run.notices.push(...skipped.map(skippedNotice));
  runs.sort((a, b) => sheets.indexOf(a.lead) - sheets.indexOf(b.lead));
  const withRows = new Set(sheets.flatMap(({ files }) => files));
  const spare = [...(sheets[0]?.source.headers.keys() ?? [])].filter((file) => !withRows.has(file));
  await addSummaries(runs, spare);

  const described = runs.map((run) => ({ run, manifest: manifestOf(run, runs.length === 1) }));
  // Runs that nothing else would tell apart on a board get their file's name after their system's.
  const alike = groupBy(described, ({ run, manifest }) => textOf([{ ...manifest, judge: null }, run.about("track")]));
  for (const namesakes of alike.values())
    for (const { run, manifest } of namesakes.length > 1 ? namesakes : []) manifest.system += ` (${stemOf(run)})`;
  return described.map(({ run, manifest }) => imported(run, manifest, refiner));
}

/** A harness that skips one of its systems leaves that one's answers empty, with no error and no verdict in its favour. */
async function wasSkipped(run: Run): Promise<boolean> {
  const { cast } = run.lead;
  const answers = [...cast.of("answer"), ...cast.free.filter(({ leaf }) => HINTS.answer.test(leaf))];
  if (!answers.some(({ values }) => values.has(""))) return false;
  for await (const rows of run.read())
    if (rows.some(({ result }) => textOf(result.answer) || result.error || result.verdict || result.reward))
      return false;
  return true;
}

const skippedNotice = (run: Run): Notice => ({
  code: "skipped-system",
  severity: "warning",
  message: `Every answer of "${run.lead.label ?? stemOf(run)}" is empty, so it was taken as not run, and has no figures.`,
  remedy: "If it did run, upload its rows alone, and each empty answer counts as wrong.",
});

function manifestOf(run: Run, isAlone: boolean): Manifest {
  const { cast, label, isModel } = run.lead;
  const [stated, model] = [run.about("system"), isModel ? label : undefined];
  // A cutoff is a parameter of one system, and so no part of its name.
  const variant = isAlone || cutoffIn(label) ? undefined : label;
  const byFile = isAlone ? undefined : [stemOf(run), variant].filter(Boolean).join(" ");
  const judges = run.casts
    .flatMap(({ fields }) => named(fields, ABOUT.judge))
    .flatMap(({ values }) => [...values.keys()]);
  const judge = [...new Set(judges)].sort().join(" and ") || run.about("judge");
  return {
    format: FORMAT,
    benchmark: cast.guide.benchmark?.id,
    system: stated && variant ? `${stated} (${variant})` : (stated ?? model ?? byFile),
    reasoner: run.about("reasoner") ?? model?.match(REASONER)?.[1],
    judge: judge ? { model: judge } : undefined,
    parameters: parametersIn(run.header, label),
  };
}

function imported(run: Run, manifest: Manifest, refiner?: Refiner): ImportedRun {
  const { cast, label, hasRivals, source, files } = run.lead;
  const read = [...run.filesWithRows, ...run.summaries, ...source.idLists];
  for (const file of read) file.isUsed = true;
  for (const { roles } of run.onlyRetrieved() ? run.casts : [])
    for (const role of ["answer", "verdict"] as const) roles.delete(role);
  const records = () => recordsOf(run, refiner);
  return {
    part: [files[0]?.path, label].filter(Boolean).join(" "),
    manifest,
    format: (cast.isLog && manifest.benchmark) || "table",
    reading: readingOf(run.casts, read),
    steps: cast.rules.sessions ? "first" : "none",
    innerStores: run.filesWithRows
      .filter((file) => source.withMemory.has(file))
      .map((file) => ({ file, lists: () => source.memoryIn(file, hasRivals ? label : undefined) })),
    ...(cast.isLog ? { records } : withBundleParts(source.upload, files[0]?.folder ?? ".", records)),
  };
}
