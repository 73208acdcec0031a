import { z } from "zod";
import { Answer, isObject, type Place, parseAt, type Result, type Retrieved, Text, textOf } from "@/lib/bundle";
import type { UploadFile } from "@/lib/files";
import type { Sheet, SheetRow } from "../sheets";
import { verdictOf } from "../verdict";
import { BY_MODEL, FIELDS, ROW_LISTS } from "./formats";
import type { Question } from "./task";

export type LocomoRow = SheetRow &
  Question &
  Pick<Result, "usage" | "measures" | "metadata"> & { conversation?: string };
export type LocomoSheet = Sheet<LocomoRow> & { document: unknown };

type Found = { fields: Record<string, unknown>; conversation?: string; place: Place };

/** The first of these dotted paths that leads to a value. Python's None and NaN are no values. */
export function valueAt(object: unknown, ...paths: readonly string[]): unknown {
  for (const path of paths) {
    const value = path.split(".").reduce((inner, name) => (isObject(inner) ? inner[name] : undefined), object);
    if (isValue(value)) return value;
  }
  return undefined;
}

const isValue = (value: unknown): boolean => value !== undefined && value !== null && !Number.isNaN(value);

/** Questions are compared without regard to stray white space. */
export const plainQuestion = (question: string): string => question.trim().replace(/\s+/g, " ");

/** One with a prediction and no question is a row too, so that it is refused and not passed over. */
const isRow = (object: Record<string, unknown>): boolean =>
  "question" in object || FIELDS.prediction.some((field) => typeof object[field] === "string");

/** Every row, wherever the file keeps them, and what the file calls its conversation. */
function* findRows(value: unknown, file: string, path: string, conversation?: string): Generator<Found> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      const holdsRows = isObject(item) && !isRow(item);
      yield* findRows(item, file, `${path}[${index}]`, conversation ?? (holdsRows ? String(index) : undefined));
    }
  }
  if (!isObject(value)) return;
  const named = textOf(valueAt(value, ...FIELDS.conversation)) || conversation;
  if (isRow(value)) {
    yield { fields: value, conversation: named, place: { file, path } };
    return;
  }
  const list = ROW_LISTS.find((name) => typeof value[name] === "object" && value[name]);
  for (const name of list ? [list] : Object.keys(value))
    yield* findRows(value[name], file, path ? `${path}.${name}` : name, named ?? (list ? undefined : name));
}

/** A sheet for each model that the file has predictions of. */
export function sheetsOf(file: UploadFile, document: unknown): LocomoSheet[] {
  const found = [...findRows(document, file.path, "")];
  const names = new Set(found.flatMap(({ fields }) => Object.keys(fields)));
  const has = (fields: readonly string[]): boolean => fields.some((field) => names.has(field));
  const models = has(FIELDS.prediction)
    ? []
    : [...names]
        .filter((name) => name.endsWith(BY_MODEL.prediction))
        .map((name) => name.slice(0, -BY_MODEL.prediction.length));
  const answerIsPrediction = !has(FIELDS.prediction) && models.length === 0 && has(FIELDS.gold);
  return (models.length ? models : [undefined])
    .map((model) => ({
      file,
      model,
      document,
      rows: found.flatMap((row) => rowOf(row, model, answerIsPrediction) ?? []),
    }))
    .filter(({ rows }) => rows.length > 0);
}

const Asked = z.object({
  question: z.string(),
  // A category's name means different things in different harnesses, so only its number is taken.
  category: z.coerce.number().int().min(1).max(5).optional().catch(undefined),
  evidence: z.array(z.string().min(1)).optional().catch(undefined),
  prediction: Answer.optional(),
  gold: Answer.optional(),
});
const READ = new Set(["question", "answer", "category", "evidence", ...Object.values(FIELDS).flat()]);

/** Null for a row with nothing to score, which leaves its task unanswered. */
function rowOf(
  { fields, conversation, place }: Found,
  model: string | undefined,
  answerIsPrediction: boolean,
): LocomoRow | null {
  const own = (suffix: string): unknown => (isValue(fields[model + suffix]) ? fields[model + suffix] : undefined);
  const given = model
    ? own(BY_MODEL.prediction)
    : valueAt(fields, ...(answerIsPrediction ? ["answer"] : FIELDS.prediction));
  const wanted = valueAt(fields, ...FIELDS.gold, ...(answerIsPrediction ? [] : ["answer"]));
  const { question, category, evidence, prediction, gold } = parseAt(
    Asked,
    { ...fields, prediction: given, gold: wanted },
    place,
  );
  const verdict = FIELDS.verdict.map((path) => verdictOf(valueAt(fields, path))).find(isValue);
  const ids = RetrievedIds.parse(own(BY_MODEL.retrievedIds) ?? valueAt(fields, ...FIELDS.retrievedIds));
  if (prediction === undefined && verdict === undefined && !ids) return null;
  const f1 = own(BY_MODEL.f1);
  const others = model ? [] : Object.entries(fields).filter(([name]) => !READ.has(name));
  return {
    about: plainQuestion(question),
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

function memoriesOf(fields: Record<string, unknown>): Retrieved | undefined {
  const lists = FIELDS.memories.map((name) => fields[name]).filter(isValue);
  return lists.length ? lists.flat().map(memoryText).filter(Boolean) : undefined;
}

/** With its date before it, as mem0's harness shows a memory to the reasoner. */
function memoryText(memory: unknown): string {
  if (!isObject(memory)) return textOf(memory);
  const text = textOf(memory.memory ?? memory.text ?? memory.content) || Object.values(memory).map(textOf).join(" ");
  return memory.timestamp ? `${textOf(memory.timestamp)}: ${text}` : text;
}

function usageOf(fields: Record<string, unknown>): Result["usage"] {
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
