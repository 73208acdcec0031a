import type { Mapping } from "./mapping";

/** By the dataset's category number, from 1. Vendors' tables give the same numbers other names. */
export const LOCOMO_ABILITIES = ["multi-hop", "temporal", "open-domain", "single-hop", "adversarial"] as const;

const SPEAKER = String.raw`\b(Caroline|Melanie|Gina|Joanna|Audrey|Jolene|Deborah|Calvin)\b`;
const withNoIds = { task: null, task_id: null, id: null };
const OWN_FIELDS = ["llm_score", "llm_judgments", "speaker_1_memories", "adversarial_answer"];

export const locomoMapping: Mapping = {
  signs: [
    { "*": String.raw`^(conv-\d\d|D\d+:\d+)$|^[Ll]o[Cc]o[Mm]o(?!ti)`, question: "", task: null },
    { "*": `^Wh(en|at) did ${SPEAKER}`, task: null },
    { "*": String.raw`^conv-\d\d[-_]q`, task: null },
    { question: SPEAKER, ...withNoIds },
    { question: "", category: "^[1-5]$", ...withNoIds },
    ...OWN_FIELDS.map((field) => ({ question: "", [field]: "", question_type: null, ...withNoIds })),
    // Other benchmarks' harnesses have a `golden_answer` too, so it needs one of Zep's or EverMemOS's fields beside it.
    ...["grade", "duration_ms", "generated_answer", "category"].map((field) => ({
      question: "",
      golden_answer: "",
      [field]: "",
      question_type: null,
      ...withNoIds,
    })),
  ],
  // Questions have no ids, and each harness makes up its own.
  fields: { task: [], ability: ["category_id", "category_int", "category"] },
  idAliases: [{ pattern: String.raw`^(conv-\d+)[-_]qa?_?(\d+)$`, id: "$1#$2" }],
  values: {
    // Of the categories' names, harnesses agree on only one.
    ability: {
      ...Object.fromEntries(LOCOMO_ABILITIES.map((ability, index) => [index + 1, ability])),
      adversarial: "adversarial",
    },
  },
  // The official harness puts the model's name where the star is.
  measures: { f1: "{*_f1}" },
  totals: [
    { metric: "rounded-f1", at: "cum_accuracy_by_category", unit: "sum" },
    { metric: "rounded-f1", meanOf: "*_f1" },
    // MIRIX
    { metric: "mem0-f1", at: "overall_summary.overall_avg_f1_score|summary_by_category.avg_f1_score" },
    { metric: "bleu-1", at: "overall_avg_bleu_score", unchecked: "The server does not compute BLEU." },
    {
      metric: "f1",
      at: "(overall_|avg_|mean_)?f1(_score|.mean)?",
      unchecked: "Harnesses differ in their rule for F1.",
    },
    {
      metric: "mem0-f1",
      meanOf: "f1_score",
      unchecked: "It is the mean of the rows' own f1_score, whose rule differs between forks of mem0's harness.",
    },
  ],
};
