import { z } from "zod";
import type { BundleRecord, Key, Notice, Result } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { noticed } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { nestedIn } from "../rows/cells";
import { Sessions } from "./sessions";

/** HaluMem's mapping reads its rows. This adds what lies between them: the sessions, with their extracted memories. */
export const withHaluMemSessions = (rows: Importer): Importer => ({
  ...rows,
  async read(upload, declared, context) {
    return (await rows.read(upload, declared, context)).map((run) => {
      if (run.format !== "halumem") return run;
      const files = upload.files.filter(({ path }) => run.reading?.files.includes(path));
      return { ...run, steps: "first", records: (key) => recordsOf(run, files, key) };
    });
  },
});

async function* recordsOf(run: ImportedRun, files: UploadFile[], key: Key | null): AsyncGenerator<BundleRecord> {
  const sessions = new Sessions();
  yield* sessions.steps(files);
  const seen = new Map<string, { times: number; line: unknown }>();
  for await (const record of run.records(key)) {
    if (record.kind !== "result") {
      yield record;
      continue;
    }
    const { track, task, episode = "" } = record.result;
    const { times, line } = seen.get(`${track} ${task}`) ?? { times: 0, line: record.place.line };
    if (line !== record.place.line && sessions.repeatedUsers.has(episode)) continue;
    seen.set(`${track} ${task}`, { times: times + 1, line });
    // A session may have the same text twice, and the official figures count both.
    yield { ...record, result: { ...completed(record.result, sessions), task: times ? `${task}-${times + 1}` : task } };
  }
  for (const notice of noticesOf(sessions)) yield noticed(notice, { file: null });
}

const Evidence = z.array(z.object({ memory_content: z.string() })).catch([]);
const Memories = z.array(z.string());

/** The harness puts a heading before the JSON list of what was retrieved. */
function listedIn(context: Result["retrieved"]): Result["retrieved"] {
  if (typeof context !== "string") return context;
  return Memories.safeParse(nestedIn(context.slice(Math.max(0, context.indexOf("["))).trim())).data ?? context;
}

function completed(result: Result, sessions: Sessions): Result {
  const { track, episode = "", step = 0, question = "", measures, metadata } = result;
  // Only judged rows have measures. One whose verdict failed stays in the official denominators.
  const verdict = measures ? (result.verdict ?? 0) : result.verdict;
  const factOf = (text: string) => sessions.fact(episode, text, step);
  if (track === "interference") return { ...result, verdict: measures?.absent, facts: [] };
  if (track === "accuracy")
    return {
      ...result,
      verdict,
      facts: [],
      measures: measures?.flagged ? { "target-accuracy": Number(verdict) } : undefined,
    };
  // Where the judge failed, nothing says that memory is to blame.
  if (measures?.judged === 0) return { ...result, verdict, facts: [] };
  if (track !== "qa") return { ...result, verdict, facts: [factOf(question)] };
  const facts = Evidence.parse(metadata?.evidence).map(({ memory_content }) => factOf(memory_content));
  const unanswerable = result.ability === "memory-boundary" || undefined;
  return {
    ...result,
    verdict,
    unanswerable,
    facts: facts.length ? facts : undefined,
    retrieved: listedIn(result.retrieved),
  };
}

function* noticesOf({ repeatedUsers, verdicts: { all, failed } }: Sessions): Generator<Notice> {
  if (repeatedUsers.size) {
    const message = `The user "${[...repeatedUsers][0]}"${repeatedUsers.size > 1 ? ` and ${repeatedUsers.size - 1} more are` : " is"} in the results more than once. Only the first line counts.`;
    yield {
      code: "repeated-user",
      severity: "warning",
      message,
      remedy: "The harness appends when it is run again. Remove the line that should not count.",
    };
  }
  if (failed) {
    const message = `The harness's judge failed on ${failed.toLocaleString("en")} of ${all.toLocaleString("en")} records. Each counts as 0, as in the official figures.`;
    yield { code: "failed-verdicts", severity: "warning", message, remedy: "Judge those records again." };
  }
}
