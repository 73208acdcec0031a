import { type BundleRecord, FORMAT, type Notice, textOf } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { withBundleParts } from "../bundle";
import type { ImportedRun } from "../importer";
import type { Guide } from "./guide";
import { aboutValue, cutoffIn, parametersIn } from "./header";
import { ABOUT } from "./names";
import { readingOf } from "./reading";
import { type RunParts, recordsOf } from "./records";
import { named } from "./survey";

/** The official harness names its fields after the reasoner, and forks after their memory system. */
const REASONER = /^((?:gpt|o\d|claude|gemini|gemma|llama|mistral|qwen|deepseek).*?)(?:_[a-z]+_top_\d+)?$/i;

type About = (what: Exclude<keyof typeof ABOUT, "benchmark">) => string | undefined;

/** Runs that nothing else would tell apart on a board get their file's name after their system's. */
export function runsNamed(parts: RunParts[]): ImportedRun[] {
  const runs = parts.map(runOf);
  const alike = groupBy(runs, ({ run: { manifest }, track }) => textOf([{ ...manifest, judge: null }, track]));
  for (const namesakes of alike.values())
    for (const { run, stem } of namesakes.length > 1 ? namesakes : []) run.manifest.system += ` (${stem})`;
  return runs.map(({ run }) => run);
}

function runOf(parts: RunParts): { run: ImportedRun; stem?: string; track?: string } {
  const { sheets, summaries, isAlone } = parts;
  const [{ cast, label, isModel, hasRivals, source }] = sheets;
  const { guide, rules } = cast;
  const casts = sheets.map((sheet) => sheet.cast);
  const withRows = [...new Set(sheets.flatMap((sheet) => sheet.files))];
  const files = [...withRows, ...summaries];
  for (const file of files) file.isUsed = true;
  const header = source.headerOf(files);
  const about: About = (what) => aboutValue(header, [...(guide.mapping.about?.[what] ?? []), ...ABOUT[what]]);

  const { track, notices } = rules ? trackOf(guide, about) : { track: undefined, notices: [] };
  // In most harnesses "retrieval" is a way to answer. In one that judges each cutoff, it is a run with no answers.
  const saysOnlyRetrieved = (cutoffIn(label) ? /^retriev/i : /^retriev.*only/i).test(about("mode") ?? "");
  const onlyRetrieved = saysOnlyRetrieved && !guide.declared.answerColumn && !guide.declared.verdictColumn;
  if (onlyRetrieved) {
    notices.push(retrievalOnly);
    for (const { roles } of casts) for (const role of ["answer", "verdict"] as const) roles.delete(role);
  }
  const records = (): AsyncGenerator<BundleRecord> => recordsOf(parts, { files, track, notices, onlyRetrieved });

  const stated = about("system");
  // A cutoff is a parameter of one system, and so no part of its name.
  const variant = cutoffIn(label) ? undefined : label;
  const stem = files[0]?.path.replace(/\.(jsonl?|[ct]sv)$/i, "");
  const system = stated && variant && !isAlone ? `${stated} (${variant})` : (stated ?? (isModel ? label : undefined));
  const judges = casts.flatMap(({ fields }) => named(fields, ABOUT.judge));
  const judge = [...new Set(judges.flatMap(({ values }) => [...values.keys()]))].sort().join(" and ") || about("judge");
  const run: ImportedRun = {
    part: [files[0]?.path, label].filter(Boolean).join(" "),
    manifest: {
      format: FORMAT,
      benchmark: guide.benchmark?.id,
      system: system ?? (isAlone ? undefined : [stem, variant].filter(Boolean).join(" ")),
      reasoner: about("reasoner") ?? (isModel ? label?.match(REASONER)?.[1] : undefined),
      judge: judge ? { model: judge } : undefined,
      parameters: parametersIn(header, label),
    },
    format: (rules && guide.benchmark?.id) || "table",
    reading: readingOf(casts, [...files, ...source.idLists]),
    steps: rules && guide.mapping.sessions ? "first" : undefined,
    innerStores: withRows
      .filter((file) => source.withMemory.has(file))
      .map((file) => ({ file, lists: () => source.memoryIn(file, hasRivals ? label : undefined) })),
    ...(rules ? { records } : withBundleParts(source.upload, files[0]?.folder ?? ".", records)),
  };
  return { run, stem, track: about("track") };
}

/** A benchmark has a borrowing track where its tracks share their tasks, so that the rows cannot tell them apart. */
function trackOf({ benchmark, declared }: Guide, about: About): { track?: string; notices: Notice[] } {
  if (!benchmark?.borrowingTrack) return { notices: [] };
  const ids = benchmark.tracks.map(({ id }) => id);
  const words = (declared.track ?? about("track") ?? "").toLowerCase().split(/[_\s]/);
  const track = ids.find((id) => words.includes(id));
  if (track) return { track, notices: [] };
  const message = benchmark.otherTracks?.description || "The files do not say which track they are on.";
  const remedy = `Declare the track (${ids.join(", ")}): on the run's page, on the upload page, or with --track.`;
  return { track: benchmark.borrowingTrack, notices: [{ code: "not-rankable", severity: "error", message, remedy }] };
}

const retrievalOnly: Notice = {
  code: "retrieval-only",
  severity: "warning",
  message:
    "The file says that the run only retrieved, so its verdicts are on the memories, and are not read as answers'.",
  remedy: "Run the harness in the mode that answers the questions.",
};
