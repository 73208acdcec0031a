import { z } from "zod";
import { Answer, Id, isObject, parseAt, type Result, Text } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { readJson, readRows, type UploadFile } from "@/lib/local/files";
import {
  ANSWER_FIELDS,
  answerIsPrediction,
  byCutoff,
  type Fields,
  predictionAndGold,
  verdictReader,
} from "../answer-fields";
import { type Found, findRows } from "../find-rows";
import { incidental, Label, maybe } from "../foreign";
import type { Sheet, SheetRow } from "../sheets";
import { summedTokens, TokenUsage } from "../usage";

/** A line of the hypotheses, of their judged copy, or of a side file with verdicts or retrieval. */
const Line = z.object({
  question_id: Id,
  question_type: maybe(Id),
  question: maybe(Text),
  prediction: maybe(Answer),
  gold: maybe(Answer),
  autoeval_label: incidental(z.object({ model: Label })),
  retrieval_results: incidental(z.object({ ranked_items: z.array(z.object({ corpus_id: Id, text: maybe(Text) })) })),
  usage: TokenUsage,
  tokens: TokenUsage,
});

/** Upstream's log ranks a whole history, and its reader is given no more than this many. */
const RETRIEVED_AT_MOST = 50;

const VERDICT_FIELDS = new Set(ANSWER_FIELDS.verdict.map((path) => path.split(".")[0]));

export type AnswerRow = SheetRow & Pick<Result, "ability" | "question" | "gold" | "usage"> & { judge?: string };

async function* linesOf(file: UploadFile): AsyncGenerator<Found> {
  if (!file.isJsonLines()) return yield* findRows(await readJson(file), file.path, (object) => "question_id" in object);
  for await (const { value, place } of readRows(file)) yield { fields: isObject(value) ? value : {}, place };
}

function rowOf({ fields, place }: Found): AnswerRow {
  const inAnswer = answerIsPrediction((field) => field in fields);
  const line = parseAt(Line, { ...fields, ...predictionAndGold(fields, inAnswer) }, place);
  const tokens = line.usage ?? line.tokens;
  return {
    about: line.question_id,
    ability: line.question_type,
    question: line.question,
    gold: line.gold,
    answer: line.prediction,
    judge: line.autoeval_label?.model,
    retrieved: line.retrieval_results?.ranked_items
      .slice(0, RETRIEVED_AT_MOST)
      .map(({ corpus_id, text = "" }) => ({ id: corpus_id, text })),
    usage: tokens && summedTokens([tokens]),
    place,
  };
}

export async function sheetsOf(file: UploadFile): Promise<Sheet<AnswerRow>[]> {
  // A line can hold a whole history, so only the fields that may be its verdict wait for the end of the file.
  const read: { row: AnswerRow; cutoff?: string; judged: Fields }[] = [];
  for await (const line of linesOf(file)) {
    for (const found of byCutoff(line)) {
      const judged = Object.fromEntries(Object.entries(found.fields).filter(([name]) => VERDICT_FIELDS.has(name)));
      read.push({ row: rowOf(found), cutoff: found.cutoff, judged });
    }
  }
  const verdictIn = verdictReader(read.map(({ judged }) => judged));
  return [...groupBy(read, ({ cutoff }) => cutoff)].map(([cutoff, lines]) => ({
    file,
    cutoff,
    rows: lines.map(({ row, judged }) => ({ ...row, verdict: verdictIn(judged) })),
  }));
}
