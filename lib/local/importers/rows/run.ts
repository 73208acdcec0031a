import { type BundleRecord, FORMAT, type Manifest, type Notice, type Reading, textOf } from "@/lib/core/bundle";
import type { Upload, UploadFile } from "@/lib/local/files";
import { withBundleParts } from "../bundle";
import { noticed } from "../foreign";
import type { ImportedRun } from "../importer";
import { aboutValue } from "./about";
import { possibleAnswers } from "./answer-role";
import type { Fields } from "./find";
import type { Joined } from "./join";
import { ABOUT, HINTS, plainName } from "./names";
import { type Placed, Placer, type Refiner } from "./placement";
import { type Row, RowReader } from "./row";
import { rowsOf, type Sheet } from "./sheets";
import type { RowSource } from "./source";
import { AROUND, named, shareOf, valueAt } from "./survey";
import { type Stated, statedIn, Totals } from "./totals";
import { readsAsVerdict } from "./verdict-role";

export type RunParts = Joined & {
  upload: Upload;
  source: RowSource;
  /** The run's own files and the summaries beside them, each with what it says besides rows. */
  headers: Map<UploadFile, Fields>;
  /** Those that have already read the joined rows. */
  readers: Map<Sheet, RowReader>;
  isAlone: boolean;
  refiner?: Refiner;
};

/** The official harness names its fields after the reasoner, and forks after their memory system. */
const REASONER = /^((?:gpt|o\d|claude|gemini|gemma|llama|mistral|qwen|deepseek).*?)(?:_[a-z]+_top_\d+)?$/i;

export function runOf(parts: RunParts, first: Sheet): ImportedRun {
  const { sheets, headers, isAlone, upload } = parts;
  const { guide, rules } = first.cast;
  const about = (what: Exclude<keyof typeof ABOUT, "benchmark">): string | undefined =>
    aboutValue([...headers.values()], [...(guide.mapping.about?.[what] ?? []), ...ABOUT[what]]);
  const { label, isModel } = first;
  const part = [first.files[0]?.path, label].filter(Boolean).join(" ");
  const stated = about("system");
  const system = stated && label && !isAlone ? `${stated} (${label})` : (stated ?? (isModel ? label : undefined));
  const judges = sheets.flatMap(({ cast }) => named(cast.fields, ["autoeval_label.model", ...ABOUT.judge]));
  const judge = [...new Set(judges.flatMap(({ values }) => [...values.keys()]))].sort().join(" and ") || about("judge");
  const manifest: Manifest = {
    format: FORMAT,
    benchmark: guide.benchmark?.id,
    system: system ?? (isAlone ? undefined : part.replace(/\.(jsonl?|[ct]sv)(?= |$)/i, "")),
    reasoner: about("reasoner") ?? (isModel ? label?.match(REASONER)?.[1] : undefined),
    judge: judge ? { model: judge } : undefined,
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
  const onlyRetrieved =
    /^retriev/i.test(about("mode") ?? "") && !guide.declared.answerColumn && !guide.declared.verdictColumn;
  if (onlyRetrieved) {
    notices.push(retrievalOnly);
    for (const { cast } of sheets) for (const role of ["answer", "verdict"] as const) cast.roles.delete(role);
  }
  for (const file of [...sheets.flatMap(({ files }) => files), ...headers.keys()]) file.isUsed = true;
  const records = (): AsyncGenerator<BundleRecord> => recordsOf(parts, first, { track, notices, onlyRetrieved });
  return {
    part,
    manifest,
    format: (rules && guide.benchmark?.id) || "table",
    reading: readingOf(parts),
    ...(rules ? { records } : withBundleParts(upload, first.files[0]?.folder ?? ".", records)),
  };
}

const retrievalOnly: Notice = {
  code: "retrieval-only",
  severity: "warning",
  message:
    "The file says that the run only retrieved, so its verdicts are on the memories, and are not read as answers'.",
  remedy: "Run the harness in the mode that answers the questions.",
};

/** A sheet's rows. One that only logs a search joins the later row that answers its task. */
export async function* readSheet(sheet: Sheet, reader: RowReader, source: RowSource): AsyncGenerator<Row[]> {
  const searches = new Map<string, Row>();
  const isAnswered = sheet.cast.rules && (sheet.cast.has("answer") || sheet.cast.has("verdict"));
  for await (const found of rowsOf(sheet, source)) {
    yield found.flatMap((one) => {
      const row = reader.read(one);
      if (!row || !isAnswered) return row ?? [];
      const { task, answer, verdict, error, measures } = row.result;
      if ([answer, verdict, error, measures].every((value) => value === undefined)) {
        searches.set(task, row);
        return [];
      }
      row.result.retrieved ??= searches.get(task)?.result.retrieved;
      searches.delete(task);
      return row;
    });
  }
}

type Findings = { track?: string; notices: Notice[]; onlyRetrieved: boolean };

async function* recordsOf(
  parts: RunParts,
  first: Sheet,
  { track, notices, onlyRetrieved }: Findings,
): AsyncGenerator<BundleRecord> {
  const { sheets, rows, source, headers } = parts;
  const { guide } = first.cast;
  for (const notice of notices) yield noticed(notice, { file: null });
  const placer = new Placer(guide, track, first.cast.rules ? parts.refiner : undefined);
  const totals = new Totals(sheets);
  const meanRules = (guide.mapping.totals ?? []).flatMap((rule) => {
    const field = sheets.flatMap(({ cast }) => (rule.meanOf && cast.find(rule.meanOf)) || [])[0];
    return field ? { rule, field } : [];
  });
  const counted = ({ result, row }: Placed): BundleRecord => {
    const [task] = guide.key?.find(result.task, result.track) ?? [];
    const own = meanRules.flatMap(({ rule, field }): [typeof rule, number][] => {
      const value = valueAt(row.found, field) ?? result.metadata?.[field.name];
      return typeof value === "number" ? [[rule, value]] : [];
    });
    const on = result.track ?? guide.declared.track ?? task?.track ?? guide.benchmark?.tracks[0]?.id ?? "main";
    totals.see(on, task?.ability ?? result.ability, result.verdict ?? result.reward, Boolean(result.error), own);
    return { kind: "result", result, place: row.found.place };
  };

  const streamed = rows ? undefined : new RowReader(first, [...headers.values()]);
  for await (const some of streamed ? readSheet(first, streamed, source) : [rows ?? []]) {
    for (const row of some) {
      // Placing changes a result, and a run's records may be asked for twice.
      const result = onlyRetrieved ? { ...row.result, answer: undefined, verdict: undefined } : { ...row.result };
      const placed = placer.place({ ...row, result });
      if (placed) yield counted(placed);
    }
  }
  for (const placed of placer.finish()) yield counted(placed);
  yield* placer.notices;

  const stated: Stated[] = [...headers].flatMap(([file, header]) => statedIn(header, { file: file.path }, first));
  for (const reader of streamed ? [streamed] : sheets.flatMap((sheet) => parts.readers.get(sheet) ?? [])) {
    for (const { notice, place } of reader.notices()) yield noticed(notice, place);
    stated.push(...reader.totals.slice(-1).map((row) => totals.ofRow(row)));
  }
  if (!onlyRetrieved) yield* totals.claims(stated);
}

function readingOf({ sheets, headers }: RunParts): Reading {
  const roles = sheets.flatMap(({ cast }) =>
    [...cast.roles].flatMap(([role, { fields, by }]) => fields.map(({ name }) => ({ role, field: name, by }))),
  );
  const likely = sheets.flatMap(({ cast }) => [
    ...(cast.has("answer")
      ? cast
          .free()
          .filter((field) => HINTS.answer.test(field.leaf) && shareOf(field, (value) => typeof value === "string"))
      : possibleAnswers(cast)),
    ...cast
      .free()
      .filter((field) => readsAsVerdict(field) && !/id$|idx|index/.test(field.leaf) && field.values.size > 1),
    ...cast
      .free()
      .filter(
        (field) =>
          HINTS.retrieved.test(plainName(field.leaf)) &&
          field.samples.some((value) => Array.isArray(value) || textOf(value) === value),
      ),
  ]);
  const choices = sheets.flatMap(({ cast }) => cast.fields.filter(({ name, count }) => name !== AROUND && count));
  return {
    files: [...new Set([...sheets.flatMap(({ files }) => files), ...headers.keys()])].map(({ path }) => path),
    roles: [...new Map(roles.map((role) => [`${role.role} ${role.field}`, role])).values()],
    unusedFields: [...new Set(likely.map(({ name }) => name))].slice(0, 50),
    unusedFiles: [],
    fields: [...new Set(choices.map(({ name }) => name))].slice(0, 200),
  };
}
