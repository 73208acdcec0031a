import { type BundleRecord, FORMAT, type Manifest, type Notice } from "@/lib/core/bundle";
import { withBundleParts } from "../bundle";
import type { ImportedRun } from "../importer";
import { aboutValue, cutoffIn, parametersIn } from "./header";
import { ABOUT } from "./names";
import { readingOf } from "./reading";
import { type RunParts, recordsOf } from "./records";
import { named } from "./survey";

/** The official harness names its fields after the reasoner, and forks after their memory system. */
const REASONER = /^((?:gpt|o\d|claude|gemini|gemma|llama|mistral|qwen|deepseek).*?)(?:_[a-z]+_top_\d+)?$/i;

export function runOf(parts: RunParts): ImportedRun {
  const { sheets, isAlone, source } = parts;
  const headers = parts.headers.map(({ header }) => header);
  const [first] = sheets;
  const { guide, rules } = first.cast;
  const about = (what: Exclude<keyof typeof ABOUT, "benchmark">): string | undefined =>
    aboutValue(headers, [...(guide.mapping.about?.[what] ?? []), ...ABOUT[what]]);
  const { label, isModel } = first;
  const part = [first.files[0]?.path, label].filter(Boolean).join(" ");
  const stated = about("system");
  // A cutoff is a parameter of one system, and so no part of its name.
  const variant = cutoffIn(label) ? undefined : label;
  const path = [first.files[0]?.path, variant].filter(Boolean).join(" ");
  const system = stated && variant && !isAlone ? `${stated} (${variant})` : (stated ?? (isModel ? label : undefined));
  const judges = sheets.flatMap(({ cast }) => named(cast.fields, ["autoeval_label.model", ...ABOUT.judge]));
  const judge = [...new Set(judges.flatMap(({ values }) => [...values.keys()]))].sort().join(" and ") || about("judge");
  const manifest: Manifest = {
    format: FORMAT,
    benchmark: guide.benchmark?.id,
    system: system ?? (isAlone ? undefined : path.replace(/\.(jsonl?|[ct]sv)(?= |$)/i, "")),
    reasoner: about("reasoner") ?? (isModel ? label?.match(REASONER)?.[1] : undefined),
    judge: judge ? { model: judge } : undefined,
    parameters: parametersIn(headers, label),
  };

  const trackNamed = (name = ""): string | undefined =>
    guide.benchmark?.tracks.find(({ id }) => name.toLowerCase().split(/[_\s]/).includes(id))?.id;
  // A benchmark has a borrowing track where its tracks share their tasks, so that the rows cannot tell them apart.
  const undeclared = rules ? guide.benchmark?.borrowingTrack : undefined;
  const track = undeclared && (trackNamed(guide.declared.track ?? about("track")) ?? undeclared);
  const notices: Notice[] = [];
  if (undeclared && track === undeclared) {
    const known = guide.benchmark?.tracks.map(({ id }) => id).join(", ");
    const message = guide.benchmark?.otherTracks?.description || "The files do not say which track they are on.";
    const remedy = `Declare the track (${known}): on the run's page, on the upload page, or with --track.`;
    notices.push({ code: "not-rankable", severity: "error", message, remedy });
  }
  // In most harnesses "retrieval" is a way to answer. In one that judges each cutoff, it is a run with no answers.
  const onlyRetrieved =
    (/^top/.test(label ?? "") ? /^retriev/i : /^retriev.*only/i).test(about("mode") ?? "") &&
    !guide.declared.answerColumn &&
    !guide.declared.verdictColumn;
  if (onlyRetrieved) {
    notices.push(retrievalOnly);
    for (const { cast } of sheets) for (const role of ["answer", "verdict"] as const) cast.roles.delete(role);
  }
  const files = [...new Set([...sheets.flatMap((sheet) => sheet.files), ...parts.headers.map(({ file }) => file)])];
  for (const file of files) file.isUsed = true;
  const records = (): AsyncGenerator<BundleRecord> => recordsOf(parts, { track, notices, onlyRetrieved });
  return {
    part,
    manifest,
    format: (rules && guide.benchmark?.id) || "table",
    reading: readingOf(
      sheets.map(({ cast }) => cast),
      files,
    ),
    steps: rules && guide.mapping.sessions ? "first" : undefined,
    innerStores: files
      .filter((file) => source.withMemory.has(file))
      .map((file) => ({ file, lists: () => source.memoryIn(file, first.hasRivals ? label : undefined) })),
    ...(rules ? { records } : withBundleParts(source.upload, first.files[0]?.folder ?? ".", records)),
  };
}

const retrievalOnly: Notice = {
  code: "retrieval-only",
  severity: "warning",
  message:
    "The file says that the run only retrieved, so its verdicts are on the memories, and are not read as answers'.",
  remedy: "Run the harness in the mode that answers the questions.",
};
