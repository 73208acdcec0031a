import type { Cause } from "@/lib/core/bundle";
import { End, type Move } from "./report";

export type GradedRow = { id: string; status: string; cause: Cause | null; ability: string | null };
export type TaskEnd = { end: End; ability: string | null };
export type TaskMove = { task: string; ability: string | null; from: End; to: End };

/** How each graded task of a track ended. A wording miss passed. */
export function endsOf(rows: Iterable<GradedRow>): Map<string, TaskEnd> {
  const ends = new Map<string, TaskEnd>();
  for (const { id, status, cause, ability } of rows) {
    if ((ends.get(id)?.end ?? "passed") === "passed")
      ends.set(id, { end: status === "failed" ? (cause ?? "unknown") : "passed", ability });
  }
  return ends;
}

/** The tasks that both runs have, in the reference's order. */
export function taskMoves(reference: Map<string, TaskEnd>, run: Map<string, TaskEnd>): TaskMove[] {
  const moves: TaskMove[] = [];
  for (const [task, { end: from, ability }] of reference) {
    const to = run.get(task)?.end;
    if (to) moves.push({ task, ability, from, to });
  }
  return moves;
}

/** Sums single tasks or earlier sums. Each pair of ends that some task has comes once, the largest first. */
export function countMoves(moves: Iterable<{ from: End; to: End; tasks?: number }>): Move[] {
  const ends = End.options;
  const counts = ends.flatMap((from) => ends.map((to) => ({ from, to, tasks: 0 })));
  for (const { from, to, tasks = 1 } of moves) {
    const cell = counts[ends.indexOf(from) * ends.length + ends.indexOf(to)];
    if (cell) cell.tasks += tasks;
  }
  return counts.filter(({ tasks }) => tasks > 0).sort((a, b) => b.tasks - a.tasks);
}

/** The four ways in which a task can go. */
export const CHANGES = ["broken", "fixed", "still-failing", "still-passing"] as const;
export type Change = (typeof CHANGES)[number];

export function changeOf({ from, to }: Pick<Move, "from" | "to">): Change {
  if (from === "passed") return to === "passed" ? "still-passing" : "broken";
  return to === "passed" ? "fixed" : "still-failing";
}

export const tasksIn = (moves: readonly Move[], change: Change): number =>
  moves.reduce((sum, move) => sum + (changeOf(move) === change ? move.tasks : 0), 0);
