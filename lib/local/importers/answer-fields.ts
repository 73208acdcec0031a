import { isObject } from "@/lib/core/bundle";
import { verdictOf } from "./verdict";

/** Harnesses that are written in JavaScript spell the same names in camel case. */
const spelled = (names: string[]): string[] => [
  ...new Set(names.flatMap((name) => [name, name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase())])),
];

/**
 * What the many harnesses of LoCoMo and LongMemEval call the parts of a row. Forks mix the names, so each part is the
 * first of its fields that the row has. A dot leads into an object.
 */
export const ANSWER_FIELDS = {
  prediction: spelled([
    "hypothesis", // LongMemEval
    "generated_answer", // EverMemOS
    "prediction", // A-MEM
    "predicted_answer", // Hindsight
    "system_answer", // MemoryOS
    "model_answer",
    "predicted",
    "pred",
    // Beside one of the above, these are the reply that it was taken from.
    "response", // mem0, MIRIX, EXIA
    "ai_response", // Backboard
    "model_response",
  ]),
  /** Where none of these stands in a file, `answer` is the gold. Beside one, as in Zep's, it is the prediction. */
  gold: spelled([
    "gold",
    "golden_answer",
    "expected_answer",
    "gold_answer",
    "ground_truth",
    "ground_truth_answer",
    "correct_answer",
    "original_answer",
    "reference",
    "reference_answer",
    "standard_answer",
    "expected",
  ]),
  verdict: spelled([
    "autoeval_label", // LongMemEval
    "llm_score", // mem0, MIRIX
    "grade", // Zep
    "llm_judgments", // EverMemOS
    "evaluation.is_correct", // Backboard
    "metrics.judge_correct",
    "judge_correct",
    "judge_label",
    "judge_score",
    "is_correct",
    "correct",
    "judgment",
    "verdict",
    "label", // EXIA
    "result",
  ]),
};

export type Fields = Record<string, unknown>;

/** Python's None and NaN are no values. */
export const isValue = (value: unknown): boolean => value !== undefined && value !== null && !Number.isNaN(value);

/** The first of these dotted paths that leads to a value. */
export function valueAt(object: unknown, ...paths: readonly string[]): unknown {
  if (!isObject(object)) return undefined;
  for (const path of paths) {
    const dot = path.indexOf(".");
    const value = dot < 0 ? object[path] : valueAt(object[path.slice(0, dot)], path.slice(dot + 1));
    if (isValue(value)) return value;
  }
  return undefined;
}

/** Whether `answer` is the system's, and not the dataset's, in rows that have these fields. */
export function answerIsPrediction(has: (field: string) => boolean): boolean {
  return has("answer") && ANSWER_FIELDS.gold.some(has) && !ANSWER_FIELDS.prediction.some(has);
}

export function predictionAndGold(fields: Fields, inAnswer: boolean): { prediction: unknown; gold: unknown } {
  const gold = valueAt(fields, ...ANSWER_FIELDS.gold);
  const answer = valueAt(fields, "answer");
  return inAnswer
    ? { prediction: answer, gold }
    : { prediction: valueAt(fields, ...ANSWER_FIELDS.prediction), gold: gold ?? answer };
}

/**
 * Reads the verdicts of a file's rows. A field is judged over all of them, since a `label` that is the gold reads as a
 * verdict where that is "Yes", and a mark from 1 to 5 does where it is 1.
 */
export function verdictReader(rows: Fields[]): (fields: Fields) => boolean | number | undefined {
  const paths = ANSWER_FIELDS.verdict.filter((path) => {
    const values = rows.map((row) => valueAt(row, path)).filter((value) => isValue(value) && value !== "");
    const others = values.filter((value) => verdictOf(value) === undefined);
    return others.length * 2 < values.length && !others.some((value) => typeof value !== "object" && Number(value) > 1);
  });
  return (fields) => paths.map((path) => verdictOf(valueAt(fields, path))).find(isValue);
}

/** mem0's memory-benchmarks answers a question once for each number of memories, and nests each outcome under it. */
export function byCutoff<Row extends { fields: Fields }>(row: Row): (Row & { cutoff?: string })[] {
  const { cutoff_results: outcomes, ...common } = row.fields;
  if (!isObject(outcomes)) return [row];
  return Object.entries(outcomes).flatMap(([cutoff, outcome]) =>
    isObject(outcome) ? { ...row, cutoff, fields: { ...common, ...outcome } } : [],
  );
}
