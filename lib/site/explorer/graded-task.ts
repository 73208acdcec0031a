import { redoChecks } from "@/lib/core/scoring/graders/conduct";
import type { TaskDetail, TaskLines } from "@/lib/local/pack";

/** An environment's reward is the sign of an agent's trajectory. */
export const hasReward = ({ result }: TaskLines): boolean => result?.reward !== undefined || Boolean(result?.checks);

/** A pack keeps the checks as they were uploaded. They are shown as they were graded. */
export function withRedoneChecks(task: TaskDetail): TaskDetail {
  return task.result?.checks ? { ...task, result: { ...task.result, checks: redoChecks(task.result).checks } } : task;
}
