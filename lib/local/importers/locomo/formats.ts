/** The parts of a row that are particular to LoCoMo, each with the names that harnesses give it. */
export const FIELDS = {
  /** All of these that a row has make up its retrieved context. */
  memories: [
    "speaker_1_memories",
    "speaker_2_memories",
    "speaker_1_graph_memories",
    "speaker_2_graph_memories",
    "speaker_a_memory",
    "speaker_b_memory",
    "retrieved_memories",
    "retrieved_context",
    "search_context",
    "memories",
    "context",
  ],
  retrievedIds: ["retrieved_ids"],
  seconds: ["response_time"],
  milliseconds: ["duration_ms", "response_duration_ms"],
  inputTokens: ["prompt_tokens", "input_tokens", "usage.prompt_tokens"],
  outputTokens: ["completion_tokens", "output_tokens", "usage.completion_tokens"],
} as const;

/** The official harness puts the model's name before these. */
export const BY_MODEL = { prediction: "_prediction", retrievedIds: "_prediction_context", f1: "_f1" } as const;

/** Fields of the whole file. */
export const ABOUT = {
  system: ["system", "metadata.system", "metadata.project_name"],
  reasoner: ["metadata.answer_model", "metadata.answerer_model", "answer_model"],
  judge: ["metadata.judge_model", "judge_model"],
} as const;

export type Total = {
  metric: string;
  value: string;
  /** The field with the number of rows that it covers. */
  n: string;
  /** What the value must be divided by to give a mean from 0 to 1. */
  over?: 100 | "n";
  /** An object with one such figure for each category, under a name that holds the category's number. */
  each?: string;
  unchecked?: string;
};

export const TOTALS: Total[] = [
  // MIRIX
  { metric: "judge", value: "overall_summary.overall_avg_llm_score", n: "overall_summary.total_questions" },
  { metric: "mem0-f1", value: "overall_summary.overall_avg_f1_score", n: "overall_summary.total_questions" },
  {
    metric: "bleu-1",
    value: "overall_summary.overall_avg_bleu_score",
    n: "overall_summary.total_questions",
    unchecked: "The server does not compute BLEU.",
  },
  { metric: "judge", each: "summary_by_category", value: "avg_llm_score", n: "num_questions" },
  { metric: "mem0-f1", each: "summary_by_category", value: "avg_f1_score", n: "num_questions" },
  // EverMemOS. Its `correct` means different things in different files, and is left alone.
  { metric: "judge", value: "accuracy", n: "total_questions" },
  { metric: "judge", each: "metadata.category_accuracies", value: "mean", n: "total" },
  // EXIA
  { metric: "judge", value: "overall_accuracy", n: "total_qa" },
  { metric: "judge", each: "category_scores", value: "accuracy", n: "total" },
  // Backboard, with a file for each conversation
  { metric: "judge", value: "accuracy_percentage", n: "total", over: 100 },
  { metric: "judge", value: "correct_count", n: "total", over: "n" },
];

const SPEAKER = String.raw`\b(Caroline|Melanie|Gina|Joanna|Audrey|Jolene|Deborah|Calvin)\b`;

/** Other benchmarks' rows have a question and a prediction too. One of these, near the file's start, says LoCoMo. */
export const SIGNS = {
  ofContent: [/locomo(?!ti)|"conv-\d\d"|"D\d+:\d+"/i, new RegExp(String.raw`"question"\s*:\s*"[^"]*${SPEAKER}`)],
  /** In a table, no field's name stands beside its value. */
  ofTable: { ids: /\b(conv-\d\d|D\d+:\d+)\b/, speaker: new RegExp(SPEAKER) },
  ofForm: [
    /"category"\s*:\s*"?[1-5]"?\s*[,}]/,
    /"(llm_score|llm_judgments|golden_answer|speaker_1_memories|adversarial_answer|qa_results)"\s*:/,
    /^\s*\{\s*"\d"\s*:\s*\[/,
  ],
};
