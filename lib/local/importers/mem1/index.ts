import { z } from "zod";
import {
  type BundleRecord,
  FORMAT,
  Id,
  InputError,
  type Notice,
  type Place,
  parseAt,
  type Result,
  Text,
  textOf,
} from "@/lib/core/bundle";
import { readRows, type UploadFile } from "@/lib/local/files";
import { LONGEST_WORD } from "../countable";
import { noticed } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { Gold, taskOf } from "./objectives";
import { peakTokens } from "./peak-tokens";
import { lastAnswer, SCORED_TURNS, stepsOf, type Turn, turnsOf } from "./turns";

const Row = z.looseObject({
  index: Id,
  q: Text.nullish(),
  error: Text.nullish(),
  Exact_match: z.union([z.number(), z.boolean()], { error: "expected a number, true or false" }).nullish(),
  memories: z.array(z.unknown()).nullish(),
});
type Row = z.infer<typeof Row>;
const Answered = z.object({ Golden_answer: Gold });
const Shopped = z.object({ reward: z.number().nullish() });

/** Turns a row into a result. It gives null for a row that belongs to another run of the same file. */
type ResultReader = (row: Row, turns: Turn[], place: Place) => Result | null;

const FILE_NAME = /^(?<task>\w+?)_train_reconstruction_dicts_(?<model>.+?)(\.jsonl?)?$/i;

const isResults = (file: UploadFile): boolean => file.has("t0", "r0") || file.has("Golden_answer", "Exact_match");
/** An exception's message may be empty, so a failed row is known by the field alone. */
const errorOf = ({ error, q }: Row): string | undefined =>
  typeof error === "string" && !q ? error || "failed" : undefined;

export const mem1Importer: Importer = {
  id: "mem1",
  name: "MEM1's results",
  signature: ["q", "t0", "r0", "index", "Golden_answer", "Exact_match"],
  recognises: ({ files }) => files.some(isResults),
  read: async ({ files }) => (await Promise.all(files.filter(isResults).map(runsOf))).flat(),
};

/** A file is one run for each number of objectives in it, since their sums are never ranked together. */
async function runsOf(file: UploadFile): Promise<ImportedRun[]> {
  const { task, model } = file.name.match(FILE_NAME)?.groups ?? {};
  const system = `${model ?? file.name.replace(/\.jsonl?$/i, "")}${file.has("memories") ? " (A-MEM)" : ""}`;
  const mode = task?.startsWith("websearch") ? "websearch" : undefined;
  const run = (part: string, resultOf: ResultReader): ImportedRun => ({
    part,
    manifest: { format: FORMAT, benchmark: "mmpo", system, reasoner: model, mode },
    records: () => recordsOf(file, resultOf),
  });
  if (task === "webshop" || (file.has("reward") && !file.has("Golden_answer"))) return [run(file.path, shopping)];

  const counts = new Set<number>();
  let failure: Place | undefined;
  for await (const { value, place } of readRows(file)) {
    if (errorOf(parseAt(Row, value, place))) failure ??= place;
    else counts.add(parseAt(Answered, value, place).Golden_answer.length);
  }
  if (failure && counts.size !== 1) {
    const problem = "this row failed, and the other rows do not tell how many objectives it had.";
    throw new InputError(failure, problem, "Send a file for each dataset, each with a row that did not fail.");
  }
  return [...counts].sort((a, b) => a - b).map((count) => run(`${file.path}#${count}`, answering(count)));
}

const answering =
  (objectives: number): ResultReader =>
  (row, turns, place) => {
    const error = errorOf(row);
    if (error) return { ...taskOf(row.index, objectives), error };
    const gold = parseAt(Answered, row, place).Golden_answer;
    if (gold.length !== objectives) return null;
    return { ...taskOf(row.index, objectives, row.q ?? undefined, gold), answer: lastAnswer(turns) ?? "" };
  };

const MALFORMED = -1;

const shopping: ResultReader = (row, _turns, place) => {
  const reward = parseAt(Shopped, row, place).reward ?? undefined;
  const error = reward === MALFORMED ? "A malformed reply ended the episode." : errorOf(row);
  const task = { task: row.index, track: "webshop", episode: row.index, question: row.q ?? undefined };
  return error ? { ...task, error } : { ...task, reward };
};

async function* recordsOf(file: UploadFile, resultOf: ResultReader): AsyncGenerator<BundleRecord> {
  for await (const { value, place } of readRows(file)) {
    const row = parseAt(Row, value, place);
    const turns = turnsOf(row, place);
    const scored = turns.slice(0, SCORED_TURNS);
    const result = resultOf(row, scored, place);
    if (!result) continue;
    const counted = !result.error && scored.length > 0 && Number(row.Exact_match ?? 1) !== 0;
    const measures = counted ? await peakTokens(scored, row.memories?.map(textOf) ?? []) : undefined;
    if (measures === null) yield noticed(uncounted(result), place);
    if (turns.length > SCORED_TURNS) yield noticed(unscoredTurns(result, turns.length), place);
    yield { kind: "result", result: { ...result, measures: measures ?? undefined }, place };
    for (const step of stepsOf(result.task, row.q ?? undefined, turns)) yield { kind: "step", step, place };
  }
}

const uncounted = ({ task, track }: Result): Notice => ({
  code: "tokens-uncounted",
  severity: "warning",
  track,
  message: `Task "${task}" has over ${LONGEST_WORD} characters without a break, so it is left out of peak tokens.`,
});

const unscoredTurns = ({ task, track }: Result, turns: number): Notice => ({
  code: "turns-unscored",
  severity: "warning",
  track,
  message: `Task "${task}" has ${turns} turns. As in MEM1's own scorer, only the first ${SCORED_TURNS} are read for its answer and its peak tokens.`,
  remedy: "To have a later answer graded, upload a bundle.",
});
