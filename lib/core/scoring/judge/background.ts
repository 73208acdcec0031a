import type { Task } from "@/lib/core/bundle";
import type { Assignment, Rules } from "../assignment";
import { judgePromptOf } from "./prompts";

/**
 * A rubric's judge is told what the user left unsaid in the key's session. That is put on the task, so that a pack alone
 * gives the whole prompt again, and an upload's own steps cannot change it.
 */
export function withBackground({ by, track, task }: Exclude<Assignment, { by: "nobody" }>, rules: Rules): Task {
  if (by !== "key" || task.episode === undefined || judgePromptOf(rules.benchmark, track)?.scale !== "rubric")
    return task;
  const sessions = rules.key?.sessions.get(task.episode) ?? [];
  const last = sessions.filter(({ step }) => step <= (task.step ?? Infinity)).sort((a, b) => b.step - a.step)[0];
  const background = Object.entries(last?.world ?? {}).map(([name, text]) => `${name}: ${text}`);
  return background.length ? { ...task, metadata: { background: background.join("\n"), ...task.metadata } } : task;
}

export function backgroundOf({ metadata }: Task): string | undefined {
  return typeof metadata?.background === "string" ? metadata.background : undefined;
}
