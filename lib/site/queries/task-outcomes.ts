import type { Pack } from "@/lib/local/pack";

export type TaskOutcome = { right: boolean; ability: string | null };

/** Whether each graded task was right in every trial. A wording miss is right. */
export function outcomesOf(pack: Pack, track: string): Map<string, TaskOutcome> {
  const outcomes = new Map<string, TaskOutcome>();
  for (const { id, status, ability } of pack.outcomes(track))
    outcomes.set(id, { right: status !== "failed" && outcomes.get(id)?.right !== false, ability });
  return outcomes;
}
