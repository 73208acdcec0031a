import { judge } from "./common-metrics";
import type { Ability, Definition } from "./definition";
import type { List } from "./mapping";

const abilities: Ability[] = [
  { id: "information_extraction", name: "Information extraction", family: "recall" },
  { id: "multi_session_reasoning", name: "Multi-session reasoning", family: "multi-hop" },
  { id: "knowledge_update", name: "Knowledge update", family: "updating" },
  { id: "contradiction_resolution", name: "Contradiction resolution", family: "updating" },
  { id: "temporal_reasoning", name: "Temporal reasoning", family: "temporal" },
  { id: "event_ordering", name: "Event ordering", family: "temporal" },
  { id: "preference_following", name: "Preference following", family: "user-understanding" },
  { id: "instruction_following", name: "Instruction following", family: "user-understanding" },
  { id: "summarization", name: "Summarisation", family: "recall" },
  { id: "abstention", name: "Abstention", family: "abstention" },
];

/** The dataset's names for the ideal answer, which differ by ability. */
export const BEAM_GOLDS = ["ideal_response", "ideal_answer", "ideal_summary", "expected_compliance", "answer"];
export const BEAM_SPLITS: Record<string, string> = {
  "100K": "100k",
  "128K": "100k",
  "500K": "500k",
  "1M": "1m",
  "10M": "10m",
};

const track = (name: string, conversations: number): Definition["tracks"][number] => ({
  id: name.toLowerCase(),
  name,
  description: `${conversations} conversations of about ${name} tokens, with two questions on each ability.`,
  grader: "judge",
  metrics: ["judge"],
  expected: conversations * 2 * abilities.length,
  modeSlice: "ordering",
  note: "A question scores the mean of its rubric's marks, and half marks count. The official harness scores event ordering by Kendall's tau and mem0's by the rubric, so their runs are ranked apart.",
});

/** Both harnesses' rows get the same ids: the conversation's folder, the ability, and the position among its two. */
const ids: List["set"] = {
  track: "{chat_size|split}",
  task: "{conversation}-{(ability)}-{position}",
  episode: "{prefixed|conversation}",
  unanswerable: { from: "{(ability)}", match: "^abstention$" },
};
const prefixed = "{(track)}-{conversation}";

/** The official harness lists a conversation's rows under their ability. Only the path and the position identify one. */
const official = ({ id }: Ability): List => ({
  name: id,
  fields: {
    task: [],
    system: ["system"],
    answer: ["llm_response"],
    gold: BEAM_GOLDS,
    // The stored mean is passed over, since early versions of the harness cut half marks to 0.
    verdict: [id === "event_ordering" ? "tau_norm" : "llm_judge_responses"],
  },
  derive: { position: `{${id}#}`, prefixed },
  set: { ...ids, ability: id },
  slices: { ordering: "tau" },
});

/** mem0's harness counts conversations from 0 and questions across abilities: `1M_0_q5_event_ordering`. */
const ofMem0: List = {
  name: "evaluations",
  fields: { task: ["question_id"], ability: ["question_type"], verdict: ["nugget_scores", "score"] },
  derive: {
    conversation: { from: "{question_id}", match: String.raw`^[^_]+_(\d+)_q\d`, plus: 1 },
    position: { from: "{question_id}", match: String.raw`_q(\d+)_`, modulo: 2 },
    prefixed,
  },
  set: ids,
  slices: { ordering: "rubric" },
};

export const beam: Definition = {
  id: "beam",
  name: "BEAM",
  description: "Questions on ten memory abilities, about conversations of up to ten million tokens.",
  url: "https://github.com/mohammadtavakoli78/BEAM",
  tracks: [track("100K", 20), track("500K", 35), track("1M", 35), track("10M", 10)],
  noExport: "Its key keeps only the turns that hold evidence. Run on the authors' own chats.",
  metrics: [judge],
  abilities,
  slices: [{ id: "ordering", name: "Ordering scored by", values: ["tau", "rubric"] }],
  mapping: {
    signs: [{ llm_judge_responses: "" }, { llm_response: "", rubric: "" }, { nugget_scores: "" }],
    paths: [
      String.raw`\b(?<split>100K|128K|500K|1M|10M)\b`,
      String.raw`(?:^|/)(?<conversation>\d+)(?:\.tar|\.zip)?/(?:evaluation-(?:results-)?)?(?<system>[^/]+)\.json$`,
    ],
    values: { track: BEAM_SPLITS },
    totals: [{ metric: "judge", at: "avg_score" }],
    lists: [...abilities.map(official), ofMem0],
  },
};
