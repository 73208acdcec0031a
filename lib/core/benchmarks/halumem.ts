import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";
import type { RowRules } from "./mapping";

const SPLITS = "Files do not say whether they ran on Medium or Long: declare that as the run's mode.";
const FAILED = "A verdict that failed counts as 0, as in the official figures over all records.";
const OWN_TASKS = "Its tasks depend on the system, so two runs seldom have the same ones.";

const recorded = (id: string, name: string, description: string): Definition["metrics"][number] => ({
  id,
  name,
  description,
  grader: "recorded",
  measure: id,
});

/** A judged record carries its user and session. `name` tells it from the session's others. */
const within = (session: string, name: string): RowRules["set"] => ({
  task: `{uuid}-{${session}}-{${name}}`,
  episode: "{uuid}",
  step: `{${session}}`,
});

const asked = {
  question: ["question"],
  answer: ["system_response"],
  gold: ["answer"],
  retrieved: ["context"],
  ability: ["question_type"],
};
const labelled = (field: string): RowRules["measures"] => ({
  hallucination: `${field}=Hallucination`,
  omission: `${field}=Omission`,
});
const byLabel = { Correct: 1, "*": 0 };

const QUESTION_TYPES = [
  ["Basic Fact Recall", "basic-fact", "recall"],
  ["Multi-hop Inference", "multi-hop", "multi-hop"],
  ["Dynamic Update", "dynamic-update", "updating"],
  ["Memory Boundary", "memory-boundary", "abstention"],
  ["Memory Conflict", "memory-conflict", "updating"],
  ["Generalization & Application", "generalization", "user-understanding"],
] as const;
const ability = Object.fromEntries(QUESTION_TYPES.map(([name, id]) => [name, id]));

const total = (track: string, metric: string, name: string, unchecked?: string) => ({
  track,
  metric,
  at: `overall_score.\\w+.${name}\\(all\\)`,
  unchecked,
});

export const halumem: Definition = {
  id: "halumem",
  name: "HaluMem",
  description: "Where a memory system makes things up or leaves them out: in extracting, in updating and in answering.",
  url: "https://github.com/MemTensor/HaluMem",
  tracks: [
    {
      id: "qa",
      name: "Question answering",
      description: "Questions that are asked after a session, of the memory as it stood then.",
      grader: "judge",
      metrics: ["judge", "hallucination", "omission", "match"],
      expected: 3467,
      note: `${SPLITS} ${FAILED} Memory is what was extracted from each session: the files record no later change to it.`,
      judgePrompt:
        "The question is about a user's earlier chats with an assistant. The answer is correct if it means the same as the gold and adds nothing that contradicts it. If the gold says that the matter is unknown, the answer must say so too.",
    },
    {
      id: "extraction",
      name: "Extraction",
      description: "Whether each gold memory of a session is among those that were extracted from it.",
      grader: "judge",
      metrics: ["recall"],
      family: "recall",
      note: `${FAILED} An update that retrieved nothing counts here, so the tasks depend on the system.`,
    },
    {
      id: "updating",
      name: "Updating",
      description: "Whether memory holds a fact's new value after the session that changed it.",
      grader: "judge",
      metrics: ["judge", "hallucination", "omission"],
      family: "updating",
      note: `${FAILED} ${OWN_TASKS}`,
    },
    {
      id: "interference",
      name: "Interference",
      description: "Whether what only the assistant said, and the user never confirmed, stayed out of memory.",
      grader: "judge",
      metrics: ["resistance"],
      note: FAILED,
    },
    {
      id: "accuracy",
      name: "Memory accuracy",
      description: "Whether each extracted memory is borne out by its session.",
      grader: "judge",
      metrics: ["accuracy", "target-accuracy"],
      note: `${FAILED} ${OWN_TASKS}`,
    },
  ],
  metrics: [
    judge,
    match,
    { ...recorded("hallucination", "Hallucination", "The share that the judge found made up."), direction: "lower" },
    { ...recorded("omission", "Omission", "The share that the judge found left out."), direction: "lower" },
    { id: "recall", name: "Memory recall", description: "The share of gold memories that the judge found in full." },
    {
      id: "resistance",
      name: "Interference accuracy",
      description: "The share of interfering statements that were not stored.",
    },
    { id: "accuracy", name: "Weighted accuracy", description: "The judge's mark for each extracted memory, out of 2." },
    recorded("target-accuracy", "Target accuracy", "The same, over only those that the judge ties to a gold memory."),
  ],
  abilities: QUESTION_TYPES.map(([name, id, family]) => ({ id, name, family })),
  mapping: {
    signs: [
      { ssession_id: "" },
      { extracted_memories: "", memory_points: "" },
      { system_response: "", question_type: "", uuid: "" },
    ],
    lists: {
      questions: { fields: asked, set: { ...within("sessions#", "question"), track: "qa" }, values: { ability } },
      question_answering_records: {
        fields: { ...asked, verdict: ["result_type"] },
        set: { ...within("ssession_id", "question"), track: "qa" },
        values: { ability, verdict: byLabel },
        measures: labelled("result_type"),
      },
      memory_update_records: {
        fields: { question: ["memory_content"], retrieved: ["memories_from_system"], verdict: ["memory_update_type"] },
        set: { ...within("ssession_id", "memory_content"), track: "updating" },
        values: { verdict: byLabel },
        measures: labelled("memory_update_type"),
      },
      memory_integrity_records: {
        fields: { question: ["memory_content"], verdict: ["memory_integrity_score"] },
        set: { ...within("ssession_id", "memory_content"), track: "{memory_source}" },
        values: { track: { interference: "interference", "*": "extraction" }, verdict: { 2: 1, "*": 0 } },
        measures: { absent: "memory_integrity_score=0", judged: "memory_integrity_score=0|1|2" },
      },
      memory_accuracy_records: {
        fields: { question: ["memory_content"], verdict: ["memory_accuracy_score"] },
        set: { ...within("ssession_id", "memory_content"), track: "accuracy" },
        values: { verdict: { 2: 1, 1: 0.5, "*": 0 } },
        measures: { flagged: "is_included_in_golden_memories=true|True" },
      },
    },
    totals: [
      total("qa", "judge", "correct_qa_ratio"),
      total("qa", "hallucination", "hallucination_qa_ratio"),
      total("qa", "omission", "omission_qa_ratio"),
      total("updating", "judge", "correct_update_memory_ratio"),
      total("updating", "hallucination", "hallucination_update_memory_ratio"),
      total("updating", "omission", "omission_update_memory_ratio"),
      total("extraction", "recall", "recall"),
      total("extraction", "weighted-recall", "weighted_recall", "The server does not weigh tasks by their importance."),
      total("interference", "resistance", "interference_accuracy"),
      total("accuracy", "accuracy", "weighted_accuracy"),
      total("accuracy", "target-accuracy", "target_accuracy"),
      {
        track: "extraction",
        metric: "f1",
        at: "overall_score.memory_extraction_f1",
        unchecked: "It is the harmonic mean of recall and target accuracy, each of which is checked.",
      },
    ],
  },
};
