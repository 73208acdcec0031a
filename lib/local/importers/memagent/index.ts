import { z } from "zod";
import { type BundleRecord, FORMAT, type Place, parseAt, Text, WholeNumber } from "@/lib/core/bundle";
import { EXTRACTIONS, type Extraction, extractPrediction } from "@/lib/core/scoring/graders/memagent";
import { total } from "@/lib/core/stats";
import { readRows, type UploadFile } from "@/lib/local/files";
import type { Importer } from "../importer";
import { lengthOf, Question, TRACK, taskOf } from "./question";

const Stated = z.union([z.number(), z.boolean().transform(Number)], { error: "expected a number" }).nullish();
const Row = Question.extend({
  _id: WholeNumber.nullish(),
  response: Text,
  pred: Text.nullish(),
  judge_sub_em: Stated,
  judge_em: Stated,
  judge_f1: Stated,
});
type Row = z.infer<typeof Row>;

const STATED = [
  ["sub-em", "judge_sub_em"],
  ["em", "judge_em"],
  ["f1", "judge_f1"],
] as const;

const isResults = (file: UploadFile): boolean => file.has("num_docs", "answers", "response");

/** `results/ruler_hqa_50/method.jsonl` and `results/ruler_hqa_100/method.jsonl` are one run. */
const partOf = ({ path }: UploadFile): string => path.replace(/(?<=^|\/)ruler_hqa_\d+\//, "");

export const memagentImporter: Importer = {
  id: "memagent",
  name: "MemAgent's results",
  signature: ["input", "num_docs", "index", "answers", "response", "pred", "judge_sub_em"],
  recognises: ({ files }) => files.some(isResults),
  async read(upload) {
    const results = upload.files.filter(isResults);
    return [...new Set(results.map(partOf))].map((part) => {
      const files = results.filter((file) => partOf(file) === part);
      const namesakes = results.some((file) => file.name === files[0]?.name && !files.includes(file));
      const system = (namesakes ? part : files[0]?.name)?.replace(/\.jsonl?$/i, "");
      return {
        part,
        manifest: { format: FORMAT, benchmark: "mmpo", system },
        async *records() {
          for (const file of files) yield* recordsOf(file);
        },
      };
    });
  },
};

async function* rowsOf(file: UploadFile): AsyncGenerator<{ row: Row; sample: number; place: Place }> {
  let position = 0;
  for await (const { value, place } of readRows(file)) {
    const row = parseAt(Row, value, place);
    yield { row, sample: row._id ?? position++, place };
  }
}

/** What no single row tells: how predictions were extracted, and which sample of its question each row is. */
async function survey(file: UploadFile): Promise<{ extraction: Extraction; trials: Map<string, number> }> {
  const agreeing = { phrase: 0, boxed: 0 };
  const samples = new Map<string, Set<number>>();
  for await (const { row, sample } of rowsOf(file)) {
    for (const extraction of EXTRACTIONS) {
      const found = extractPrediction(row.response, extraction);
      if (row.pred === undefined ? found !== null : found === row.pred) agreeing[extraction]++;
    }
    const { task } = taskOf(row);
    samples.set(task, (samples.get(task) ?? new Set<number>()).add(sample));
  }
  const trials = new Map<string, number>();
  for (const [task, ids] of samples) {
    for (const [trial, sample] of [...ids].sort((a, b) => a - b).entries()) trials.set(`${task} ${sample}`, trial);
  }
  return { extraction: agreeing.boxed > agreeing.phrase ? "boxed" : "phrase", trials };
}

async function* recordsOf(file: UploadFile): AsyncGenerator<BundleRecord> {
  const { extraction, trials } = await survey(file);
  const stated = new Map<string, Map<string, number[]>>();
  for await (const { row, sample, place } of rowsOf(file)) {
    const task = taskOf(row);
    const trial = trials.get(`${task.task} ${sample}`);
    yield { kind: "result", result: { ...task, trial, answer: row.response, metadata: { extraction } }, place };
    const scores = stated.get(lengthOf(row)) ?? new Map<string, number[]>(STATED.map(([metric]) => [metric, []]));
    stated.set(lengthOf(row), scores);
    for (const [metric, field] of STATED) if (typeof row[field] === "number") scores.get(metric)?.push(row[field]);
  }
  // The harness's own figures are means over rows. With several samples, `n` says that they are not means over tasks.
  for (const [length, scores] of stated) {
    for (const [metric, values] of scores) {
      const { length: n } = values;
      const claim = { track: TRACK, metric, slice: { name: "length", value: length }, value: total(values) / n, n };
      if (n > 0) yield { kind: "claim", claim, place: { file: file.path } };
    }
  }
}
