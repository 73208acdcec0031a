import { z } from "zod";
import { Answer, Id, parseAt, type Result, Text } from "@/lib/bundle";
import { readRows, type UploadFile } from "@/lib/files";
import { Amount } from "../foreign";
import type { Sheet, SheetRow } from "../sheets";
import { verdictOf } from "../verdict";

const Tokens = z.object({ prompt_tokens: Amount, completion_tokens: Amount }).optional().catch(undefined);
const Label = z.unknown().transform(verdictOf).optional();

/** A line of the hypotheses, of their judged copy, or of a side file with verdicts or retrieval. */
const Line = z.object({
  question_id: Id,
  question_type: Id.nullish(),
  question: Text.nullish(),
  answer: Answer.nullish(),
  hypothesis: Answer.nullish(),
  autoeval_label: z.union([z.object({ model: z.string().optional(), label: Label }), z.boolean()]).nullish(),
  correct: Label,
  retrieval_results: z.object({ ranked_items: z.array(z.object({ corpus_id: Id, text: Text.nullish() })) }).nullish(),
  usage: Tokens,
  tokens: Tokens,
});

/** Upstream's log ranks a whole history, and its reader is given no more than this many. */
const RETRIEVED_AT_MOST = 50;

export type AnswerRow = SheetRow & Pick<Result, "ability" | "question" | "gold" | "usage"> & { judge?: string };

export async function sheetOf(file: UploadFile): Promise<Sheet<AnswerRow>> {
  const rows: AnswerRow[] = [];
  for await (const { value, place } of readRows(file)) {
    const { autoeval_label: label, ...line } = parseAt(Line, value, place);
    const judged = typeof label === "boolean" ? { label, model: undefined } : label;
    const tokens = line.usage ?? line.tokens;
    rows.push({
      about: line.question_id,
      ability: line.question_type ?? undefined,
      question: line.question ?? undefined,
      gold: line.answer ?? undefined,
      answer: line.hypothesis ?? undefined,
      verdict: judged?.label ?? line.correct,
      judge: judged?.model,
      retrieved: line.retrieval_results?.ranked_items
        .slice(0, RETRIEVED_AT_MOST)
        .map(({ corpus_id, text }) => ({ id: corpus_id, text: text ?? "" })),
      usage: tokens && { inputTokens: tokens.prompt_tokens, outputTokens: tokens.completion_tokens },
      place,
    });
  }
  return { file, rows };
}
