import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";
import { SERVER_JUDGE, serverJudge } from "./server-judge";

export const LONGMEMEVAL_SPLITS = ["s", "m", "oracle"] as const;
/** The track of a run that does not name its split. */
export const UNDECLARED = "undeclared";

const rules = {
  grader: "judge",
  metrics: ["judge", "match", SERVER_JUDGE] satisfies [string, ...string[]],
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
  otherTracks: { description: "The run does not say which split it used.", ...rules },
  metrics: [judge, match, serverJudge],
  abilities: [
    { id: "single-session-user", name: "Single-session user", family: "recall" },
    { id: "single-session-assistant", name: "Single-session assistant", family: "recall" },
    { id: "single-session-preference", name: "Preference", family: "user-understanding" },
    { id: "multi-session", name: "Multi-session", family: "multi-hop" },
    { id: "temporal-reasoning", name: "Temporal reasoning", family: "temporal" },
    { id: "knowledge-update", name: "Knowledge update", family: "updating" },
  ],
  slices: [{ id: "answerable", name: "Answerable", values: ["yes", "no"] }],
};
