import { textOf } from "@/lib/core/bundle";
import { type Match, matchAnswer } from "@/lib/core/scoring/match";
import type { TaskDetail } from "@/lib/local/pack";

/**
 * Why `match` decided as it did. Reasons are worked out when asked for, and not stored for every task. One is shown only
 * if it agrees with what was stored, since an older scoring may have followed other rules.
 */
export function matchReasonOf({ task, result, scores, status, miss }: TaskDetail): Match | null {
  if (result?.answer === undefined || result.error) return null;
  const wasUsed = scores.match !== undefined || status === "wording-miss" || miss === "wrong-date";
  const match = wasUsed ? matchAnswer(task, textOf(result.answer)) : null;
  return match?.right === (scores.match === undefined ? status !== "failed" : scores.match === 1) ? match : null;
}
