import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";
import published from "./published/longmemeval.json";
import { SERVER_JUDGE, serverJudge } from "./server-judge";

export const LONGMEMEVAL_SPLITS = ["s", "m", "oracle"] as const;
/** The track of a run that does not name its split. */
const UNDECLARED = "undeclared";

const OWN_TYPE = "^(single-session-(user|assistant|preference)|multi-session|temporal-reasoning|knowledge-update)$";

const rules = {
  grader: "judge",
  metrics: ["judge", "match", SERVER_JUDGE, "recall-all", "recall-any"] satisfies [string, ...string[]],
  expected: 500,
};

export const longmemeval: Definition = {
  id: "longmemeval",
  name: "LongMemEval",
  description: "500 questions, each about a long history of chats between a user and an assistant.",
  url: "https://github.com/xiaowu0162/LongMemEval",
  borrowingTrack: UNDECLARED,
  noExport:
    "Its key keeps only the sessions that hold evidence, and its ids tell which questions are unanswerable. Run on the authors' own dataset file.",
  tracks: [
    { id: "s", name: "S", description: "Each history is about 115,000 tokens long.", ...rules },
    { id: "m", name: "M", description: "Each history has about 500 sessions.", ...rules },
    { id: "oracle", name: "Oracle", description: "Only the sessions with evidence, which is far easier.", ...rules },
  ],
  otherTracks: {
    description:
      "A LongMemEval file does not say which split it was run on, and the oracle split is far easier than the others.",
    ...rules,
  },
  metrics: [
    judge,
    match,
    serverJudge,
    {
      id: "recall-all",
      name: "Recall of all evidence",
      description:
        "Whether the first ten retrieved items reach every session with evidence. It says nothing of the answer.",
      grader: "evidence-sessions",
      measure: "all",
    },
    {
      id: "recall-any",
      name: "Recall of any evidence",
      description:
        "Whether the first ten retrieved items reach a session with evidence. It says nothing of the answer.",
      grader: "evidence-sessions",
      measure: "any",
    },
  ],
  // JSON's types are too wide to fit. The figures are checked with the rest of the definition.
  published: published as Definition["published"],
  abilities: [
    { id: "single-session-user", name: "Single-session user", family: "recall" },
    { id: "single-session-assistant", name: "Single-session assistant", family: "recall" },
    { id: "single-session-preference", name: "Preference", family: "user-understanding" },
    { id: "multi-session", name: "Multi-session", family: "multi-hop" },
    { id: "temporal-reasoning", name: "Temporal reasoning", family: "temporal" },
    { id: "knowledge-update", name: "Knowledge update", family: "updating" },
  ],
  slices: [{ id: "answerable", name: "Answerable", values: ["yes", "no"] }],
  mapping: {
    signs: [
      // LoCoMo's harnesses and plain tables borrow upstream's two names, and add a category or a gold.
      { question_id: "", hypothesis: "", category: null, gold: null },
      { question_id: "", autoeval_label: "" },
      { question_id: "", ranked_items: "" },
      { question_id: "", "*": OWN_TYPE, track: null },
      { question: "", "*": OWN_TYPE, track: null, task: null, task_id: null, id: null },
    ],
    // Each question has a history of its own, so a file's groups of rows are no conversations.
    fields: { ability: ["question_type", "category"], episode: [] },
    set: { unanswerable: { from: "{(task)}", match: "_abs" } },
    slices: { answerable: { from: "{(task)}", match: "_abs", values: { _abs: "no", "*": "yes" } } },
    // Upstream's log ranks a whole history, and its reader is given no more than this many.
    retrievedAtMost: 50,
    totals: [
      { metric: "judge", at: "abstention.accuracy", slice: { name: "answerable", value: "no" } },
      {
        metric: "judge",
        at: "macro|task_averaged(_accuracy)?",
        unchecked: "It is the mean of the six types' means, and not of the tasks.",
      },
    ],
  },
};
