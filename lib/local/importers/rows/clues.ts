import { AROUND, type Role } from "@/lib/core/bundle";
import type { Cast } from "./cast";
import * as is from "./evidence";
import { CONVERSATIONS, HINTS, REPLIES, USAGE } from "./names";
import { type Field, isOnTop, named } from "./survey";

/** One way to tell a role's field. The fields that have its name and score best by their values are its candidates. */
export type Clue = {
  role: Role;
  when?: (cast: Cast) => unknown;
  /** Names, the likeliest first, or a pattern for one. By default, the role's usual names. */
  called?: readonly string[] | RegExp;
  /** Whether the fields around a row count too. */
  around?: boolean;
  score?: (field: Field, cast: Cast) => boolean | number;
  /** By default the first candidate gets the role. With `more`, all join the fields that earlier clues gave it. */
  takes?: "all" | "more" | "all that agree" | "none";
  /** Why the owner is asked about candidates that are not taken. */
  doubt?: string;
};

const ANY = /^/;
const inLog = ({ isLog }: Cast): boolean => isLog;
const inTable = ({ isLog }: Cast): boolean => !isLog;
const hasNoId = (cast: Cast): boolean => !cast.has("task");
/** Where the questions place the rows, a harness's own ids mean nothing to the key. */
const needsId = (cast: Cast): boolean => !cast.of("question").some((field) => is.keyQuestion(field, cast));
const hasNoName = (cast: Cast): boolean => !cast.has("question") && !cast.rules.set?.task;
const needsGold = (cast: Cast): boolean => cast.has("answer") && !cast.guide.key && !cast.rules.fields?.gold;
const mapsNoEpisode = ({ isLog, rules }: Cast): boolean => isLog && !rules.set?.episode && !rules.fields?.episode;
const mapsNoRetrieved = ({ rules }: Cast): boolean => !rules.fields?.retrieved;
/** In a plain table, a column `answer` that is no copy of the gold goes before a reply. */
const replyMayBeAnswer = (cast: Cast): boolean =>
  cast.isLog || !named(cast.free, ["answer"]).some((field) => is.bySystem(field, cast) && !is.gold(field, cast));

/** A plain table may set these. Elsewhere the key or the mapping does, and harnesses mean other things by the names. */
const TABLE_ONLY: Role[] = ["track", "ability", "episode", "step", "cluster", "grader", "trial"];

/** Tried in order, on the fields that have no role yet. The first clue with a candidate settles its role. */
export const CLUES: Clue[] = [
  { role: "task", score: is.keyId },
  { role: "task", called: ANY, around: true, score: is.longKeyId },
  { role: "question", when: hasNoId, score: is.keyQuestion },
  { role: "question", when: hasNoId, called: ANY, score: is.keyQuestion },
  { role: "task", when: needsId, called: ANY, score: is.keyAlias },
  { role: "question", score: is.question },
  { role: "task", when: needsId, score: is.id },
  { role: "task", when: hasNoName, called: ["question_id", "id", `${AROUND}.(name)`], around: true },

  ...TABLE_ONLY.map((role) => ({ role, when: inTable, score: isOnTop })),
  { role: "episode", when: inTable, called: ANY, score: is.conversation },
  // A harness's `attempt` counts its retries of a failed call, and is no trial.
  { role: "trial", when: inLog, called: ["trial"], score: is.trialNumber },
  { role: "trial", when: is.repeatsTasks, called: HINTS.trial, around: true, score: is.trialNumber },
  { role: "episode", when: mapsNoEpisode, called: CONVERSATIONS, around: true, takes: "all" },
  ...USAGE.map((role) => ({ role, score: is.systemsUsage })),
  { role: "error", score: is.own, takes: "all" },
  { role: "error", called: ["status"], score: is.errorStatus, takes: "more" },

  { role: "retrieved", when: inTable, called: ["retrieved", "context"], score: isOnTop },
  { role: "retrievedIds", score: is.items, takes: "all" },
  { role: "retrieved", score: is.items, takes: "all" },
  { role: "retrievedIds", called: HINTS.retrieved, score: is.idList },
  { role: "retrieved", when: mapsNoRetrieved, called: HINTS.retrieved, score: is.prose, takes: "all" },

  { role: "gold", score: is.namedGold, takes: "all" },
  { role: "answer", score: is.bySystem, takes: "all that agree" },
  { role: "answer", when: (cast) => cast.has("answer"), called: REPLIES, score: is.bySystem, takes: "more" },
  // A field called plainly `answer` is the system's in some files, and the gold in others.
  { role: "answer", called: ["answer"], score: is.answerBesideGold },
  { role: "answer", when: replyMayBeAnswer, called: REPLIES, score: is.bySystem, takes: "all that agree" },
  { role: "answer", when: (cast) => !is.replied(cast), called: ["answer"], score: is.unlikeKnownGold },
  { role: "answer", called: HINTS.answer, score: is.possibleAnswer, takes: "all that agree" },
  // Retrieved text and a judge's reasons also contain the gold, but only an answer is now and then nothing else.
  { role: "answer", called: ANY, score: is.sometimesGold, takes: "all that agree" },
  { role: "answer", called: ANY, score: is.sometimesStatingGold, takes: "none", doubt: "No name tells" },
  { role: "answer", called: ["answer"], score: is.onlyOutcome },
  { role: "gold", called: ["answer"], score: is.goldOfOtherRows, takes: "more" },
  { role: "gold", called: ANY, score: (field, cast) => !HINTS.aside.test(field.leaf) && is.gold(field, cast) },
  { role: "gold", when: needsGold, called: HINTS.gold, score: is.texts, takes: "all that agree" },

  // The first verdict counts, and the others are compared with it.
  { role: "verdict", score: is.namedVerdict, takes: "all" },
  { role: "verdict", called: ANY, score: is.judgesWords, takes: "more" },
  { role: "verdict", score: is.marks, takes: "none", doubt: "It has marks above 1" },
  { role: "verdict", called: ANY, score: is.hintedVerdict, takes: "more" },
  { role: "verdict", called: HINTS.maybeVerdict, score: is.bareVerdict, takes: "more" },
  { role: "verdict", called: ANY, score: is.possibleVerdict, takes: "none", doubt: "Its name does not tell" },
  { role: "reward", when: inTable, score: is.reward },
];
