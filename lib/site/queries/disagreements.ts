import { LRUCache } from "lru-cache";
import type { TaskRow } from "@/lib/local/pack";
import type { ComparedRun } from "./comparison";
import { packOf } from "./pack";
import { outcomesOf } from "./task-outcomes";

type Disagreement = { task: string; ability: string | null; winner: "first" | "second" };

const disagreed = new LRUCache<string, Disagreement[]>({
  maxSize: 1_000_000,
  sizeCalculation: ({ length }) => length + 1,
});

export type DisagreementQuery = { track: string; ability?: string; winner: Disagreement["winner"]; page: number };
export type DisagreementPage = { counts: Record<Disagreement["winner"], number>; rows: [TaskRow, TaskRow][] };
export const DISAGREEMENTS_A_PAGE = 25;

/** The shared tasks that only one of two runs got right. Null under a hidden key. */
export async function disagreements(
  first: ComparedRun,
  second: ComparedRun,
  { track, ability, winner, page }: DisagreementQuery,
): Promise<DisagreementPage | null> {
  if (!first.scoring.canSeeTasks || !second.scoring.canSeeTasks) return null;
  const packs = await Promise.all([packOf(first), packOf(second)]);
  const key = `${first.scoring.id} ${second.scoring.id} ${track}`;
  let all = disagreed.get(key);
  if (!all) {
    const others = outcomesOf(packs[1], track);
    all = [...outcomesOf(packs[0], track)].flatMap(([task, { right, ability }]): Disagreement[] =>
      others.get(task)?.right === !right ? [{ task, ability, winner: right ? "first" : "second" }] : [],
    );
    disagreed.set(key, all);
  }
  const wonBy = (side: Disagreement["winner"]): Disagreement[] =>
    all.filter((one) => one.winner === side && (!ability || one.ability === ability));
  const shown = wonBy(winner).slice((page - 1) * DISAGREEMENTS_A_PAGE, page * DISAGREEMENTS_A_PAGE);
  const rows = shown.flatMap(({ task }): [TaskRow, TaskRow][] => {
    const [a, b] = packs.map((pack) => {
      const trials = pack.rowsWithId(task).filter((row) => row.track === track);
      return trials.find(({ status }) => status === "failed") ?? trials[0];
    });
    return a && b ? [[a, b]] : [];
  });
  return { counts: { first: wonBy("first").length, second: wonBy("second").length }, rows };
}
