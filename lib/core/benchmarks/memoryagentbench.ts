import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";

type Track = Definition["tracks"][number];
type Rules = Omit<Track, "id" | "name">;

const bySubstring = { grader: "memoryagentbench", metrics: ["substring", "exact", "f1", "match"] } satisfies Rules;
const byEquality = { grader: "memoryagentbench", metrics: ["exact", "substring", "f1", "match"] } satisfies Rules;
const ONE_CONTEXT = "All questions are about one context, so an interval describes that context alone.";

/** A track for each of the harness's `sub_dataset` names. */
const tracks = (names: Record<string, string>, rules: Rules): Track[] =>
  Object.entries(names).map(([id, name]) => ({ id, name, ...rules }));

const factSets = (hops: "sh" | "mh", name: string): Record<string, string> =>
  Object.fromEntries(
    ["6k", "32k", "64k", "262k"].map((size) => [`factconsolidation_${hops}_${size}`, `${name}, ${size}`]),
  );

export const memoryagentbench: Definition = {
  id: "memoryagentbench",
  name: "MemoryAgentBench",
  description:
    "A long text is fed to the agent piece by piece, to test retrieval, learning, understanding and updating.",
  url: "https://github.com/HUST-AI-HYZ/MemoryAgentBench",
  tracks: [
    ...tracks(
      { ...factSets("sh", "Single-hop facts"), ...factSets("mh", "Multi-hop facts") },
      {
        ...bySubstring,
        description: "Conflict resolution: later facts replace earlier ones.",
        family: "updating",
        expected: 100,
        note: ONE_CONTEXT,
      },
    ),
    ...tracks(
      { ruler_qa1_197K: "Single-hop documents" },
      {
        ...bySubstring,
        description: "Accurate retrieval from one passage among many.",
        family: "recall",
        expected: 100,
        note: ONE_CONTEXT,
      },
    ),
    ...tracks(
      { ruler_qa2_421K: "Multi-hop documents" },
      {
        ...bySubstring,
        description: "Accurate retrieval from several passages.",
        family: "multi-hop",
        expected: 100,
        note: ONE_CONTEXT,
      },
    ),
    ...tracks(
      { eventqa_65536: "EventQA, 64k", eventqa_131072: "EventQA, 128k", eventqa_full: "EventQA, full" },
      {
        ...bySubstring,
        description: "Accurate retrieval: which event of a novel comes next.",
        family: "temporal",
        expected: 500,
      },
    ),
    {
      id: "longmemeval_s",
      name: "LongMemEval S*",
      description: "Accurate retrieval from five long chat histories.",
      grader: "judge",
      metrics: ["judge", "match", "substring", "exact", "f1"],
      family: "recall",
      expected: 300,
      judgePrompt:
        "The question is about a user's earlier chats with an assistant. The answer is correct if it states everything that the gold does, in any words. If the gold says that the chats do not tell, the answer must say so too.",
    },
    ...tracks(
      {
        icl_banking77_5900shot_balance: "Banking77 labels",
        icl_clinic150_7050shot_balance: "CLINC150 labels",
        icl_nlu_8296shot_balance: "NLU labels",
        icl_trec_coarse_6600shot_balance: "TREC coarse labels",
        icl_trec_fine_6400shot_balance: "TREC fine labels",
      },
      {
        ...byEquality,
        description: "Test-time learning: classify a text from thousands of labelled examples.",
        expected: 100,
        note: `By the official rules "label: 43" is not exactly 43, while the gold 4 is a substring of it. ${ONE_CONTEXT}`,
      },
    ),
    {
      id: "recsys_redial_full",
      name: "Film recommendation",
      description: "Test-time learning: recommend films after many example dialogues.",
      grader: "recorded",
      metrics: ["recall-at-5"],
      expected: 200,
      note: `Recall is the harness's own, since it first snaps each title to a list that results do not hold. ${ONE_CONTEXT}`,
    },
    {
      id: "detective_qa",
      name: "Detective novels",
      description: "Long-range understanding: reason over a whole novel.",
      ...byEquality,
      family: "multi-hop",
      expected: 71,
      note: "Results do not say which of the ten novels a question is about, so intervals treat the questions as independent.",
    },
    {
      id: "infbench_sum_eng_shots2",
      name: "Novel summaries",
      description:
        "Long-range understanding: summarise a novel. The verdict is fluency times the F1 of its key points.",
      grader: "judge",
      metrics: ["judge"],
      expected: 100,
    },
  ],
  otherTracks: { description: "A set that is not in the paper.", ...bySubstring },
  metrics: [
    {
      id: "substring",
      name: "Substring match",
      description: "The share of answers that hold a gold's characters, after normalising.",
      grader: "memoryagentbench",
      measure: "substring",
    },
    {
      id: "exact",
      name: "Exact match",
      description: "The share of answers that equal a gold, after normalising.",
      grader: "memoryagentbench",
      measure: "exact",
    },
    {
      id: "f1",
      name: "F1",
      description: "The overlap of words with the best gold, with no stemming.",
      grader: "memoryagentbench",
      measure: "f1",
    },
    {
      id: "recall-at-5",
      name: "Recall@5",
      description: "The share of the gold films among the first five recommended.",
    },
    judge,
    match,
  ],
  mapping: {
    signs: [
      { query_id: "", substring_exact_match: "" },
      { query_id: "", "recsys_recall@5": "" },
    ],
    about: { system: ["agent_config.agent_name"], reasoner: ["agent_config.model"], track: ["sub_dataset"] },
    fields: {
      task: [],
      question: ["query"],
      answer: ["output"],
      gold: ["answer"],
      verdict: ["gpt-4-scores.f1", "autoeval_label"],
      inputTokens: ["input_len"],
      outputTokens: ["output_len"],
      seconds: ["query_time_len"],
    },
    // LongMemEval's verdicts are in a file of their own, with a line for each row of the results.
    paths: [String.raw`\.eval-results-.*(?<judged>longmemeval_s)`],
    derive: {
      // The sets with several contexts ask a fixed number of questions about each, in order.
      asked: { from: "{(track)}", match: "^(eventqa|longmemeval)", values: { eventqa: 100, longmemeval: 60 } },
      position: { from: "{(task)}", per: "{asked}" },
    },
    set: {
      track: "{sub_dataset|judged}",
      task: "{query_id|(line)}",
      cluster: "context {position}",
      // A row's `query` is the whole prompt, whose instructions and example would bury the question in every list.
      question: { from: "{query}", match: String.raw`^(?:[^]*Now [Aa]nswer the [Qq]uestion:)?([^]*?)(?:Answer:\s*)?$` },
    },
    values: { track: { "longmemeval_s*": "longmemeval_s", "*": "*" } },
    measures: { score: "{recsys_recall@5}" },
    totals: [
      { metric: "substring", at: "averaged_metrics.substring_exact_match", unit: "percent" },
      { metric: "exact", at: "averaged_metrics.exact_match", unit: "percent" },
      { metric: "f1", at: "averaged_metrics.f1", unit: "percent" },
      { metric: "recall-at-5", at: "averaged_metrics.recsys_recall@5", unit: "percent" },
    ],
  },
};
