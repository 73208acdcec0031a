import type { Cause } from "@/lib/core/bundle";
import { End, type Move } from "./report";

type GradedRow = { id: string; status: string; cause: Cause | null; ability: string | null };
export type TaskMove = { task: string; ability: string | null; from: End; to: End };

/** A task's end once another of its trials is counted. The first failure decides, and a wording miss passed. */
function endWith(soFar: End | undefined, { status, cause }: GradedRow): End {
  if (soFar && soFar !== "passed") return soFar;
  return status === "failed" ? (cause ?? "unknown") : "passed";
}

/** How each graded task of a track ended. */
export function endsOf(rows: Iterable<GradedRow>): Map<string, End> {
  const ends = new Map<string, End>();
  for (const row of rows) ends.set(row.id, endWith(ends.get(row.id), row));
  return ends;
}

/** The tasks that both runs have, in the reference's order. */
export function taskMoves(reference: Iterable<GradedRow>, run: Iterable<GradedRow>): TaskMove[] {
  const moves = new Map<string, Omit<TaskMove, "to"> & { to: End | undefined }>();
  for (const row of reference) {
    const move = moves.get(row.id);
    if (move) move.from = endWith(move.from, row);
    else moves.set(row.id, { task: row.id, ability: row.ability, from: endWith(undefined, row), to: undefined });
  }
  for (const row of run) {
    const move = moves.get(row.id);
    if (move) move.to = endWith(move.to, row);
  }
  return [...moves.values()].filter((move): move is TaskMove => move.to !== undefined);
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
