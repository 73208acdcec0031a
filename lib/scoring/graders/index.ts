import { SERVER_JUDGE } from "@/lib/benchmarks/server-judge";
import type { Result, Task } from "@/lib/bundle";
import { agentGraders } from "./agent-graders";
import { choice } from "./choice";
import { conversationGraders } from "./conversation-graders";
import type { Grader } from "./grader";
import { mmpoGraders } from "./mmpo-graders";
import { compression, judge, recorded, reward } from "./outcomes";
import { privacy } from "./privacy";
import { sandboxGraders } from "./sandbox-graders";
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
    privacy,
    recorded,
    reward,
    sequence,
    [SERVER_JUDGE]: serverJudge,
    ...conversationGraders,
    ...agentGraders,
    ...mmpoGraders,
    ...sandboxGraders,
  }),
);

/** The grader of a track that names none: whichever suits what the line holds. */
export const AUTO = "auto";

export function autoGrader(result: Result, task: Task): string {
  if (result.reward !== undefined || result.checks) return "reward";
  if (result.verdict !== undefined) return "judge";
  if (task.protected || task.required) return "privacy";
  if (task.options) return "choice";
  return typeof task.gold === "object" && !Array.isArray(task.gold) ? "attributes" : "exact";
}
