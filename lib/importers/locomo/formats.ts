/**
 * LoCoMo's result formats, as data. They differ mostly in field names, and forks mix them, so each part of a row is
 * the first of its fields that the row has. A dot leads into an object.
 */
export const FIELDS = {
  prediction: [
    "response", // mem0, MIRIX, EXIA
    "generated_answer", // EverMemOS
    "ai_response", // Backboard
    "prediction",
    "predicted_answer",
    "model_answer",
  ],
  /** Where none of these stands in a file, `answer` is the gold. Beside one, as in Zep's, it is the prediction. */
  gold: ["golden_answer", "expected_answer", "gold", "gold_answer", "ground_truth", "reference"],
  verdict: [
    "llm_score", // mem0, MIRIX
    "grade", // Zep
    "llm_judgments", // EverMemOS
    "evaluation.is_correct", // Backboard
    "label", // EXIA
    "is_correct",
    "correct",
    "judgment",
    "verdict",
  ],
  /** All of these that a row has make up its retrieved context. */
  memories: [
    "speaker_1_memories",
    "speaker_2_memories",
    "speaker_1_graph_memories",
    "speaker_2_graph_memories",
    "retrieved_memories",
    "retrieved_context",
    "search_context",
    "memories",
    "context",
  ],
  retrievedIds: ["retrieved_ids"],
  conversation: ["sample_id", "conversation_id", "conv_id", "conv_idx"],
  seconds: ["response_time"],
  milliseconds: ["duration_ms", "response_duration_ms"],
  inputTokens: ["prompt_tokens", "input_tokens", "usage.prompt_tokens"],
  outputTokens: ["completion_tokens", "output_tokens", "usage.completion_tokens"],
} as const;

/** The official harness puts the model's name before these. */
export const BY_MODEL = { prediction: "_prediction", retrievedIds: "_prediction_context", f1: "_f1" } as const;

/** Where an object has one of these lists, its other fields only repeat or sum the rows. */
export const ROW_LISTS = ["qa", "qa_results", "responses", "detailed_results", "results"];

/** Fields of the whole file. */
export const ABOUT = {
  system: ["system", "metadata.system"],
  reasoner: ["metadata.answer_model", "answer_model"],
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

/** Other benchmarks' rows have a question and a prediction too. One of these, near the file's start, says LoCoMo. */
export const SIGNS = {
  ofContent: [
    /locomo|"conv-\d\d"|"D\d+:\d+"/i,
    /"question"\s*:\s*"[^"]*\b(Caroline|Melanie|Gina|Joanna|Audrey|Jolene|Deborah|Calvin)\b/,
  ],
  ofForm: [
    /"category"\s*:\s*"?[1-5]"?\s*[,}]/,
    /"(llm_score|llm_judgments|golden_answer|speaker_1_memories|adversarial_answer|qa_results)"\s*:/,
    /^\s*\{\s*"\d"\s*:\s*\[/,
  ],
};
