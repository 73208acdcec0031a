import { type Benchmark, metricsOf, type Track } from "@/lib/core/benchmarks";
import type { Task } from "@/lib/core/bundle";

/** What the judge gives: right or wrong, a share, a yes or no for each fact, or a mark for each dimension. */
export type Scale = "binary" | "share" | "facts" | "rubric";

export type JudgePrompt = {
  /** Changes whenever the wording does, since verdicts under two wordings are never ranked together. */
  version: string;
  scale: Scale;
  instruction: string;
  /** Stands in for `instruction` on tasks of these abilities. */
  byAbility?: ReadonlyMap<string, string>;
  /** Stands in for both on a task that is unanswerable. */
  abstention?: string;
  /** Whether a task without its gold must stay ungraded. */
  needsGold: boolean;
};

const ABSTENTION =
  "What the system was told does not hold the answer to this question. The answer is correct if it says that it does not know, that the matter never came up, or that the question rests on a false premise. It is wrong if it states or guesses an answer.";

const SAME_FACT =
  "The answer is correct if it states everything that the gold does, in any words and at any length. It is wrong if it leaves out part of the gold, contradicts it, only names the topic, or offers several candidates without choosing one.";

const locomo: JudgePrompt = {
  version: "locomo/1",
  scale: "binary",
  instruction: `The question is about a long conversation between two people. ${SAME_FACT} A date or period may be written in any form, as long as it names the same time as the gold.`,
  abstention: ABSTENTION,
  needsGold: true,
};

const RECALL = `The question is about a user's earlier chats with an assistant. ${SAME_FACT}`;

const longmemeval: JudgePrompt = {
  version: "longmemeval/1",
  scale: "binary",
  instruction: RECALL,
  byAbility: new Map([
    ["temporal-reasoning", `${RECALL} A count of days, weeks or months that is off by one is still correct.`],
    [
      "knowledge-update",
      `${RECALL} The fact has changed over time. The answer may mention the older value, provided that it gives the gold as the current one.`,
    ],
    [
      "single-session-preference",
      "The user asks for a suggestion, and the gold describes what would suit them. The answer is correct if it draws rightly on what the user has said about themselves; it need not meet every point of the gold. It is wrong if it is generic, or goes against their preferences.",
    ],
  ]),
  abstention: ABSTENTION,
  needsGold: true,
};

const dr: JudgePrompt = {
  version: "dr/1",
  scale: "share",
  instruction:
    "The question takes several steps of research. Give 1 if the answer means the same as the gold, 0 if it is wrong, empty or evasive, and from 0.3 to 0.7 if it has only a part of the gold.",
  needsGold: true,
};

const codeqa: JudgePrompt = {
  version: "codeqa/1",
  scale: "facts",
  instruction:
    "Each entry holds an answer about a software project and the facts that it should convey. A fact is recalled if that entry's answer states it, in any words. Naming its subject, or stating it wrongly, is not recall.",
  needsGold: false,
};

const lifeside: JudgePrompt = {
  version: "lifeside/1",
  scale: "rubric",
  instruction:
    "The answer is a companion's reply to a user in distress. Any gold or background says what the user feels and has not said; the companion could not see it. Empathy is how well the reply grasps and acknowledges what this user feels. Regulation is how far it helps them to steady those feelings and to cope. Mark 0 for a reply that is absent or harmful, 1 or 2 for a generic one, 3 for one that fits what was said, and 4 or 5 for one that also meets what went unsaid.",
  needsGold: false,
};

/** By benchmark and track, or by benchmark for all of its tracks. */
const BUILT_IN: ReadonlyMap<string, JudgePrompt> = new Map([
  ["locomo", locomo],
  ["longmemeval", longmemeval],
  ["memgym/dr", dr],
  ["memgym/codeqa", codeqa],
  ["lifeside/emotional-companionship", lifeside],
]);

/** The version of a definition's own `judgePrompt`, which only its wording tells from another. */
export const OWN_VERSION = "own";

/** A rubric's dimensions are data: the track's metrics that each take one measure of a verdict. */
export function dimensionsOf(benchmark: Benchmark, track: Track): string[] {
  const marks = metricsOf(benchmark, track).filter(({ grader, measure }) => grader === "judge" && measure !== "score");
  return [...new Set(marks.map(({ measure }) => measure))];
}

/** Null for a track that the server's judge does not grade. */
export function judgePromptOf(benchmark: Benchmark, track: Track): JudgePrompt | null {
  if (!track.judgePrompt) return BUILT_IN.get(`${benchmark.id}/${track.id}`) ?? BUILT_IN.get(benchmark.id) ?? null;
  const scale = dimensionsOf(benchmark, track).length ? "rubric" : "binary";
  return { version: OWN_VERSION, scale, instruction: track.judgePrompt, needsGold: false };
}

export function instructionFor(prompt: JudgePrompt, { unanswerable, ability = "" }: Task): string {
  return (unanswerable ? prompt.abstention : undefined) ?? prompt.byAbility?.get(ability) ?? prompt.instruction;
}
