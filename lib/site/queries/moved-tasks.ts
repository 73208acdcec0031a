import { CHANGES, type Change, changeOf, countMoves, type End, type Move, tasksIn } from "@/lib/core/comparison";
import { movesOn, rowBehind, type Side } from "@/lib/local/comparison";
import type { TaskRow } from "@/lib/local/pack";
import { type Noun, nounOf } from "@/lib/site/explorer/noun";

export const MOVED_TASKS_A_PAGE = 25;

/** One cell of the table of moves, or else all the tasks that changed in one way. */
export type MoveChoice = { from?: End; to?: End; change?: Change };
export type MovedTasks = {
  moves: Move[];
  chosen: MoveChoice;
  total: number;
  page: number;
  noun: Noun;
  rows: [TaskRow, TaskRow][];
};

const fits = (move: Pick<Move, "from" | "to">, { from, to, change }: MoveChoice): boolean =>
  change ? changeOf(move) === change : move.from === from && move.to === to;

/**
 * Where a track's tasks went between two runs, with a page of them. Null under a hidden key. A choice that no task
 * fits gives way to the first that some do, regressions first, so the list is never empty.
 */
export function movedTasks(
  reference: Side,
  run: Side,
  { track, ability, page = 1, ...asked }: MoveChoice & { track: string; ability?: string; page?: number },
): MovedTasks | null {
  const all = movesOn(reference, run, track)?.filter((move) => ability === undefined || move.ability === ability);
  if (!all || !run.pack) return null;
  const moves = countMoves(all);
  const chosen = moves.some((move) => fits(move, asked))
    ? asked
    : { change: CHANGES.find((change) => tasksIn(moves, change)) };
  const fitting = all.filter((move) => fits(move, chosen));
  const shownPage = Math.max(1, Math.min(page, Math.ceil(fitting.length / MOVED_TASKS_A_PAGE)));
  const shown = fitting.slice((shownPage - 1) * MOVED_TASKS_A_PAGE, shownPage * MOVED_TASKS_A_PAGE);
  const rows = shown.flatMap((move): [TaskRow, TaskRow][] => {
    const [before, after] = [rowBehind(reference, track, move.task), rowBehind(run, track, move.task)];
    return before && after ? [[before, after]] : [];
  });
  return { moves, chosen, total: fitting.length, page: shownPage, noun: nounOf(run.pack), rows };
}
