import { z } from "zod";
import { Answer, isObject, parseAt, type Result, type Retrieved, Text, textOf } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { UploadFile } from "@/lib/local/files";
import {
  ANSWER_FIELDS,
  answerIsPrediction,
  byCutoff,
  type Fields,
  isValue,
  predictionAndGold,
  valueAt,
  verdictReader,
} from "../answer-fields";
import { type Found, findRows } from "../find-rows";
import type { Sheet, SheetRow } from "../sheets";
import { BY_MODEL, FIELDS } from "./formats";
import type { Question } from "./task";

export type LocomoRow = SheetRow &
  Question &
  Pick<Result, "usage" | "measures" | "metadata"> & { conversation?: string };
export type LocomoSheet = Sheet<LocomoRow> & { document: unknown };

/** Questions are compared without regard to stray white space. */
export const plainQuestion = (question: string): string => question.trim().replace(/\s+/g, " ");

/** One with a prediction and no question is a row too, so that it is refused and not passed over. */
const isRow = (object: Fields): boolean =>
  "question" in object || ANSWER_FIELDS.prediction.some((field) => typeof object[field] === "string");

/** A sheet for each model and cutoff that the file has predictions of. */
export function sheetsOf(file: UploadFile, document: unknown): LocomoSheet[] {
  const cutoffs = groupBy([...findRows(document, file.path, isRow)].flatMap(byCutoff), ({ cutoff }) => cutoff);
  return [...cutoffs].flatMap(([cutoff, found]) => {
    const names = new Set(found.flatMap(({ fields }) => Object.keys(fields)));
    const models = ANSWER_FIELDS.prediction.some((field) => names.has(field))
      ? []
      : [...names]
          .filter((name) => name.endsWith(BY_MODEL.prediction))
          .map((name) => name.slice(0, -BY_MODEL.prediction.length));
    const inAnswer = models.length === 0 && answerIsPrediction((field) => names.has(field));
    const verdictIn = verdictReader(found.map(({ fields }) => fields));
    return (models.length ? models : [undefined])
      .map((model) => ({
        file,
        model,
        cutoff,
        document,
        rows: found.flatMap((row) => rowOf(row, model, inAnswer, verdictIn(row.fields)) ?? []),
      }))
      .filter(({ rows }) => rows.length > 0);
  });
}

const Asked = z.object({
  question: z.string(),
  // A category's name means different things in different harnesses, so only its number is taken.
  category: z.coerce.number().int().min(1).max(5).optional().catch(undefined),
  evidence: z.array(z.string().min(1)).optional().catch(undefined),
  prediction: Answer.optional(),
  gold: Answer.optional(),
});
const READ = new Set([
  "question",
  "answer",
  "category",
  "evidence",
  ...Object.values({ ...FIELDS, ...ANSWER_FIELDS }).flat(),
]);

/** Null for a row with nothing to score, which leaves its task unanswered. */
function rowOf(
  { fields, group: conversation, place }: Found,
  model: string | undefined,
  inAnswer: boolean,
  verdict: LocomoRow["verdict"],
): LocomoRow | null {
  const own = (suffix: string): unknown => (isValue(fields[model + suffix]) ? fields[model + suffix] : undefined);
  const said = predictionAndGold(fields, inAnswer);
  if (model) said.prediction = own(BY_MODEL.prediction);
  const { question, category, evidence, prediction, gold } = parseAt(Asked, { ...fields, ...said }, place);
  const ids = RetrievedIds.parse(own(BY_MODEL.retrievedIds) ?? valueAt(fields, ...FIELDS.retrievedIds));
  if (prediction === undefined && verdict === undefined && !ids) return null;
  const f1 = own(BY_MODEL.f1);
  const others = model ? [] : Object.entries(fields).filter(([name]) => !READ.has(name));
  return {
    about: plainQuestion(question),
    ownId: textOf(fields.question_id) || undefined,
    question: question.trim(),
    gold: textOf(gold) || undefined,
    category,
    evidence,
    conversation,
    answer: prediction,
    verdict,
    retrieved: ids?.map((id) => ({ id, text: "" })) ?? memoriesOf(fields),
    usage: usageOf(fields),
    measures: typeof f1 === "number" ? { f1 } : undefined,
    metadata: others.length ? Object.fromEntries(others) : undefined,
    place,
  };
}

const RetrievedIds = z.array(Text).optional().catch(undefined);

function memoriesOf(fields: Fields): Retrieved | undefined {
  const lists = FIELDS.memories.map((name) => fields[name]).filter(isValue);
  return lists.length ? lists.flat().map(memoryText).filter(Boolean) : undefined;
}

/** With its date before it, as mem0's harness shows a memory to the reasoner. */
function memoryText(memory: unknown): string {
  if (!isObject(memory)) return textOf(memory);
  const text = textOf(memory.memory ?? memory.text ?? memory.content) || Object.values(memory).map(textOf).join(" ");
  return memory.timestamp ? `${textOf(memory.timestamp)}: ${text}` : text;
}

function usageOf(fields: Fields): Result["usage"] {
  const amount = (paths: readonly string[], unit = 1): number | undefined => {
    const value = valueAt(fields, ...paths);
    return typeof value === "number" && value >= 0 ? value / unit : undefined;
  };
  const usage = {
    inputTokens: amount(FIELDS.inputTokens),
    outputTokens: amount(FIELDS.outputTokens),
    seconds: amount(FIELDS.seconds) ?? amount(FIELDS.milliseconds, 1000),
  };
  return Object.values(usage).some(isValue) ? usage : undefined;
}
