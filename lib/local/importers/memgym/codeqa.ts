import { z } from "zod";
import {
  type Baseline,
  type BundleRecord,
  type Declared,
  Id,
  isObject,
  type Notice,
  type Place,
  parseAt,
  type Result,
  Text,
} from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { readRows, type Upload, type UploadFile } from "@/lib/local/files";
import { Amount, incidental, maybe, noticed } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { MEMGYM } from "./memory-log";
import { Figure, wideColumns } from "./wide-rows";

const Row = z.object({
  instance_id: Id,
  strategy: z.string(),
  qa_scores: maybe(
    z.array(
      z.object({ qa_id: Id, score: z.number(), predicted_answer: incidental(Text), gold_answer: incidental(Text) }),
    ),
  ),
  fact_scores: maybe(z.array(z.object({ fact_id: Id, recalled: z.boolean(), confidence: Amount }))),
  qa_accuracy: Figure,
  fact_recall: Figure,
  critical_fact_recall: Amount,
  external_fact_recall: Amount,
  discoverable_fact_recall: Amount,
  noise_rejection: Amount,
});
type Row = z.infer<typeof Row> & { place: Place };

const track = "codeqa";
const KEYWORDS = "keywords";

const isOwn = (file: UploadFile): boolean =>
  file.has("instance_id", "strategy", "qa_scores") ||
  (file.has("instance_id", "num_qa_pairs") && [...file.fields()].some((field) => field.startsWith("qa_accuracy_")));

/** Comparison mode writes one row for all strategies, with no answers, and drops the `evicted_` of their names. */
function rowsOf(value: unknown, place: Place): Row[] {
  if (!isObject(value) || "strategy" in value) return [{ ...parseAt(Row, value, place), place }];
  return wideColumns(value, "qa_accuracy_").map((name) => {
    const narrow = {
      instance_id: value.instance_id,
      strategy: /^(evicted_|method_|full_context|fact_retrieval)/.test(name) ? name : `evicted_${name}`,
      qa_accuracy: value[`qa_accuracy_${name}`],
      fact_recall: value[`fact_recall_${name}`],
      external_fact_recall: value[`external_recall_${name}`],
      noise_rejection: value[`noise_rejection_${name}`],
    };
    return { ...parseAt(Row, narrow, place), place };
  });
}

/** The task is the instance, since the run's figure is a mean over instances and not over questions. */
function resultOf(row: Row, byKeywords: boolean): Result {
  const {
    instance_id,
    strategy,
    qa_scores: questions,
    fact_scores: facts,
    qa_accuracy,
    fact_recall,
    place: _,
    ...metadata
  } = row;
  const texts = (field: "predicted_answer" | "gold_answer"): Record<string, string> | undefined =>
    questions?.length ? Object.fromEntries(questions.map((one) => [one.qa_id, one[field] ?? ""])) : undefined;
  return {
    task: instance_id,
    track,
    answer: texts("predicted_answer"),
    gold: texts("gold_answer"),
    // fact_retrieval asks no questions, so its accuracy of 0 is no score.
    verdict: strategy === "fact_retrieval" ? undefined : qa_accuracy,
    measures: fact_recall === undefined ? undefined : { "fact-recall": fact_recall },
    recall: questions && {
      byKeywords,
      questions: questions.map(({ qa_id, score }) => ({ id: qa_id, score })),
      facts: (facts ?? []).map(({ fact_id, ...outcome }) => ({ id: fact_id, ...outcome })),
    },
    metadata,
  };
}

/** The keyword rule's confidences are shares such as 0.3333333333333333, which no judge writes. */
const showsKeywordRule = (rows: Row[]): boolean =>
  rows.some(({ fact_scores = [] }) =>
    fact_scores.some(({ confidence = 0 }) => confidence !== Number(confidence.toFixed(8))),
  );

const BASELINES = new Map<string, Baseline>([
  ["evicted_none", "no-memory"],
  ["full_context", "full-history"],
]);

const undeclared = (what: string[]): Notice => ({
  code: "undeclared-setup",
  severity: "warning",
  track,
  message: `CodeQA's files do not record ${what.join(" or ")}, so this run cannot be set beside those that declare it.`,
  remedy: `Declare the reasoner, the token budget as the mode (such as 100k), and "${KEYWORDS}" as the judge if no model judged.`,
});

function runOf(file: UploadFile, strategy: string, rows: Row[], declared: Declared): ImportedRun {
  const byKeywords = /^keywords?$/i.test(declared.judge ?? "") || showsKeywordRule(rows);
  // Unless the keyword rule graded it, the harness has the answering model judge its own answers.
  const judge = byKeywords ? KEYWORDS : declared.reasoner;
  const lacking = [declared.reasoner ? [] : "the model", declared.mode ? [] : "the token budget"].flat();
  return {
    part: `${file.path}#${strategy}`,
    manifest: {
      ...MEMGYM,
      system: strategy,
      baseline: BASELINES.get(strategy),
      judge: judge ? { model: judge } : undefined,
    },
    *records(): Generator<BundleRecord> {
      if (lacking.length) yield noticed(undeclared(lacking), { file: file.path });
      for (const row of rows) yield { kind: "result", result: resultOf(row, byKeywords), place: row.place };
    },
  };
}

async function read({ files }: Upload, declared: Declared): Promise<ImportedRun[]> {
  const runs: ImportedRun[] = [];
  const finished = new Set<string>();
  const isArray = (file: UploadFile): boolean => file.opener() === "[";
  for (const file of files.filter(isOwn).sort((a, b) => Number(isArray(b)) - Number(isArray(a)))) {
    const rows: Row[] = [];
    for await (const { value, place } of readRows(file)) rows.push(...rowsOf(value, place));
    for (const [strategy, own] of groupBy(rows, (row) => row.strategy)) {
      const names = own.map(
        (row) => `${file.folder} ${strategy} ${row.instance_id} ${row.qa_accuracy} ${row.fact_recall}`,
      );
      // A checkpoint beside the finished file holds the same rows again.
      if (isArray(file)) for (const name of names) finished.add(name);
      else if (names.every((name) => finished.has(name))) continue;
      runs.push(runOf(file, strategy, own, declared));
    }
  }
  return runs;
}

export const memgymCodeQa: Importer = {
  id: "memgym",
  name: "MemGym's CodeQA results",
  signature: ["instance_id", "strategy", "qa_scores", "fact_scores", "qa_accuracy", "noise_rejection"],
  recognises: ({ files }) => files.some(isOwn),
  read,
};
