import { LONGMEMEVAL_SPLITS, UNDECLARED } from "@/lib/core/benchmarks/longmemeval";
import { type BundleRecord, FORMAT, type Key, type Notice } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { ANSWER_FIELDS, answerIsPrediction } from "../answer-fields";
import type { ImportedRun, Importer } from "../importer";
import { joinSheets, nameAmong, type Sheet } from "../sheets";
import { turnTexts } from "../turn-texts";
import { taskOfId } from "./key";
import { type AnswerRow, sheetsOf } from "./rows";
import { claimsOf, isSummary, readSummary, type Summary } from "./summary";

export { longmemevalKeyImporter } from "./key";

const OWN_TYPE = /"(single-session-(user|assistant|preference)|multi-session|temporal-reasoning|knowledge-update)"/;

/** Upstream's two fields, or a fork's names for an answer on a question of one of LongMemEval's types. */
function isHypotheses(file: UploadFile): boolean {
  if (!file.has("question_id")) return false;
  const has = (field: string): boolean => file.has(field);
  // LoCoMo's harnesses and plain tables borrow the two names, and add a category or a gold.
  if (has("hypothesis") && !(has("question") && has("category")) && !has("gold")) return true;
  const answers = ANSWER_FIELDS.prediction.some(has) || answerIsPrediction(has);
  return answers && (has("autoeval_label") || (!has("track") && OWN_TYPE.test(file.start())));
}

const isSideFile = (file: UploadFile): boolean =>
  file.has("question_id") && ["correct", "autoeval_label", "ranked_items"].some((field) => file.has(field));

export const longmemevalImporter: Importer = {
  id: "longmemeval",
  name: "LongMemEval hypotheses",
  signature: ["question_id", "hypothesis", "autoeval_label"],
  recognises: ({ files }) => files.some(isHypotheses),
  async read({ files }, declared) {
    const sheets: Sheet<AnswerRow>[] = [];
    const sideFiles = files.filter((file) => isSideFile(file) && !isHypotheses(file));
    for (const file of [...files.filter(isHypotheses), ...sideFiles]) sheets.push(...(await sheetsOf(file)));
    const runs = joinSheets(sheets).filter((run) => run.sheets.some(({ file }) => isHypotheses(file)));
    return Promise.all(
      runs.map(async ({ part, sheets: [first], rows }): Promise<ImportedRun> => {
        const folder = first?.file.folder;
        const alone = runs.filter((run) => run.sheets[0]?.file.folder === folder).length === 1;
        const summaryFile = files.find((file) => alone && file.folder === folder && isSummary(file));
        const summary = summaryFile && (await readSummary(summaryFile));
        const split = (declared.track ?? summary?.split?.split("_")[0])?.toLowerCase();
        const judges = [...new Set(rows.flatMap(({ judge }) => judge ?? []))].sort().join(" and ");
        const judge = judges || (summary?.judge_snapshot ?? summary?.judge_model);
        return {
          part,
          manifest: {
            format: FORMAT,
            benchmark: "longmemeval",
            system: summary?.system ?? nameAmong(runs, part),
            reasoner: summary?.reader_snapshot ?? summary?.reader_model ?? undefined,
            judge: judge ? { model: judge } : undefined,
          },
          records: (key) => recordsOf(rows, summary, LONGMEMEVAL_SPLITS.find((id) => id === split) ?? UNDECLARED, key),
        };
      }),
    );
  },
};

function* recordsOf(
  rows: AnswerRow[],
  summary: Summary | undefined,
  track: string,
  key: Key | null,
): Generator<BundleRecord> {
  if (track === UNDECLARED) yield { kind: "notice", notice: undeclaredSplit, place: { file: null } };
  const turnText = turnTexts(key);
  for (const { about: id, place, judge: _judge, retrieved, ...row } of rows) {
    if (row.answer === undefined && row.verdict === undefined) continue;
    // No key covers a run on no split, though its questions are those of all three.
    const [keyed] = track === UNDECLARED ? (key?.find(id) ?? []) : [];
    const context = Array.isArray(retrieved)
      ? retrieved.map((item) =>
          typeof item === "string" ? item : { ...item, text: item.text || turnText(id, item.id ?? "") },
        )
      : retrieved;
    yield { kind: "result", result: { ...taskOfId(id), ...row, ...keyed, track, retrieved: context }, place };
  }
  if (summary)
    for (const claim of claimsOf(summary, track)) yield { kind: "claim", claim, place: { file: summary.file } };
}

const undeclaredSplit: Notice = {
  code: "not-rankable",
  severity: "error",
  message:
    "A LongMemEval file does not say which split it was run on, and the oracle split is far easier than the others.",
  remedy: "Declare the track as s, m or oracle: on the run's page, on the upload page, or with --track.",
};
