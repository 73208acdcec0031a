import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";
import type { List } from "./mapping";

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

const QUESTION_TYPES = [
  ["Basic Fact Recall", "basic-fact", "recall"],
  ["Multi-hop Inference", "multi-hop", "multi-hop"],
  ["Dynamic Update", "dynamic-update", "updating"],
  ["Memory Boundary", "memory-boundary", "abstention"],
  ["Memory Conflict", "memory-conflict", "updating"],
  ["Generalization & Application", "generalization", "user-understanding"],
] as const;
export const HALUMEM_ABILITIES: Record<string, string> = Object.fromEntries(
  QUESTION_TYPES.map(([name, id]) => [name, id]),
);

/** A record carries its user and session. The text in `name` tells it from the session's others. */
const within = (track: string, session: string, name: string): List["set"] => ({
  track,
  task: `{uuid}-{${session}}-{${name}}`,
  episode: "{uuid}",
  step: `{${session}}`,
});

const labelled = (field: string): List["measures"] => ({
  hallucination: { from: `{${field}}`, values: { Hallucination: 1, "*": 0 } },
  omission: { from: `{${field}}`, values: { Omission: 1, "*": 0 } },
});
const byLabel = { Correct: 1, Hallucination: 0, Omission: 0, Other: 0, "*": 0 };
const outOfTwo = { 2: 1, 1: 0.5, 0: 0, "*": 0 };

const questions = (name: string, session: string): List => ({
  name,
  fields: {
    question: ["question"],
    answer: ["system_response"],
    gold: ["answer"],
    verdict: ["result_type"],
    retrieved: ["context"],
    ability: ["question_type"],
  },
  set: {
    ...within("qa", session, "question"),
    // The harness puts a heading before the JSON list of what was retrieved.
    retrieved: { from: "{context}", match: String.raw`\[[^]*` },
    unanswerable: { from: "{(ability)}", match: "^memory-boundary$" },
  },
  values: { ability: HALUMEM_ABILITIES, verdict: byLabel },
  facts: ["evidence.memory_content"],
});

/** The judge's records about one memory each, in the list and under the field of their `kind`. */
const memories = (kind: string, field: string, track: string, verdict: Record<string, number>): List => ({
  name: `memory_${kind}_records`,
  fields: { question: ["memory_content"], gold: [], retrieved: ["memories_from_system"], verdict: [field] },
  set: within(track, "ssession_id", "memory_content"),
  values: { verdict },
  facts: ["extraction", "updating"].includes(track) ? ["memory_content"] : [],
});
const extracted = memories("accuracy", "memory_accuracy_score", "accuracy", outOfTwo);

const told = { fact: "memory_content", replaces: "original_memories" };
const ofUser = { episode: "{uuid}", step: "{sessions#}" };
const ofRecord = { episode: "{uuid}", step: "{ssession_id}", time: "timestamp" };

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
      { system_response: "", question_type: Object.keys(HALUMEM_ABILITIES).join("|") },
    ],
    lists: [
      questions("questions", "sessions#"),
      { ...questions("question_answering_records", "ssession_id"), measures: labelled("result_type") },
      { ...memories("update", "memory_update_type", "updating", byLabel), measures: labelled("memory_update_type") },
      {
        ...memories("integrity", "memory_integrity_score", "interference", { 2: 0, 1: 0, 0: 1, "*": 0 }),
        where: { memory_source: "^interference$" },
      },
      memories("integrity", "memory_integrity_score", "extraction", { ...outOfTwo, 1: 0 }),
      {
        ...extracted,
        where: { is_included_in_golden_memories: "^[tT]rue$" },
        measures: { "target-accuracy": { from: "{memory_accuracy_score}", values: outOfTwo } },
      },
      extracted,
    ],
    // Only the unjudged file has the conversations, so its lists come first.
    sessions: [
      { list: "sessions", ...ofUser, time: "dialogue.timestamp", messages: "dialogue", memories: "extracted_memories" },
      { list: "memory_points", ...ofUser, ...told },
      { list: "memory_integrity_records", ...ofRecord, ...told },
      { list: "memory_accuracy_records", ...ofRecord, memories: "memory_content" },
      { list: "memory_update_records", ...ofRecord, ...told },
      { list: "question_answering_records", ...ofRecord },
    ],
    // The harness appends a user's line again when it is run again.
    oncePer: "uuid",
    // A session may have the same text twice, and the official figures count both.
    countsRepeats: true,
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
