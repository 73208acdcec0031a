import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import type { Result, Task } from "@/lib/core/bundle";
import { choice } from "./choice";
import { codeQaKeywords, codeQaVerdicts, drNotes } from "./fact-keywords";
import type { Grader } from "./grader";
import { aime, identical } from "./literal";
import { locomoF1, mem0F1, sessionRecall } from "./locomo";
import { evidenceSessions } from "./longmemeval";
import { match } from "./match";
import { mem1 } from "./mem1";
import { memagent } from "./memagent";
import { memoryagentbench } from "./memoryagentbench";
import { compression, judge, recorded, reward } from "./outcomes";
import { prediction } from "./prediction";
import { privacy } from "./privacy";
import { call, support } from "./sandbox";
import { sequence } from "./sequence";
import { serverJudge } from "./server-judge";
import { attributes, exact, f1 } from "./text";

export type { Grade, Grader } from "./grader";

export const graders: ReadonlyMap<string, Grader> = new Map(
  Object.entries({
    attributes,
    choice,
    compression,
    exact,
    f1,
    judge,
    match,
    privacy,
    recorded,
    reward,
    sequence,
    [SERVER_JUDGE]: serverJudge,
    // Those that follow one benchmark's own rule.
    aime,
    call,
    "codeqa-keywords": codeQaKeywords,
    "codeqa-verdicts": codeQaVerdicts,
    "dr-notes": drNotes,
    "evidence-sessions": evidenceSessions,
    identical,
    "locomo-f1": locomoF1,
    "mem0-f1": mem0F1,
    mem1,
    memagent,
    memoryagentbench,
    prediction,
    "session-recall": sessionRecall,
    support,
  }),
);

/** The grader of a track that names none: whichever suits what the line holds. */
export const AUTO = "auto";

export function autoGrader(result: Result, task: Task): string {
  if (result.reward !== undefined || result.checks) return "reward";
  if (result.verdict !== undefined) return "judge";
  if (task.protected || task.required) return "privacy";
  if (task.options) return "choice";
  if (result.unmeasured?.includes("verdict")) return "judge";
  return typeof task.gold === "object" && !Array.isArray(task.gold) ? "attributes" : "exact";
}
