import { LRUCache } from "lru-cache";
import { catalog, type Scoring } from "./catalog";
import { openPack, packIdOf } from "./packs";
import { addressOfRow, rowAt, sameTasks, type TaskAddress } from "./same-task";

export type PackedScoring = Pick<Scoring, "id" | "packId" | "benchmark" | "hiddenKey" | "createdAt">;

/** Newest first. */
export const packedScorings = (runId: string): Promise<PackedScoring[]> =>
  catalog().scoring.findMany({
    where: { runId },
    select: { id: true, packId: true, benchmark: true, hiddenKey: true, createdAt: true },
    orderBy: { createdAt: "desc" },
  });

export const nameOfAddress = ({ track, task, trial }: TaskAddress): string => JSON.stringify([track, task, trial]);

/** Packs never change, so neither does where a task went. Finding that out may take a pass over a whole pack. */
const known = new LRUCache<string, { address: TaskAddress | null }>({ max: 50_000 });

/** Where tasks of one scoring are in another of the same run, in their order. Null for one that is not there. */
export async function followTasks(
  from: PackedScoring,
  addresses: readonly TaskAddress[],
  to: PackedScoring,
): Promise<(TaskAddress | null)[]> {
  // What belongs to a task under a hidden key must not come out because its owner declares another benchmark.
  if (from.hiddenKey && from.benchmark !== to.benchmark) return addresses.map(() => null);
  const [source, target] = [await openPack(packIdOf(from)), await openPack(packIdOf(to))];
  if (!target) return addresses.map(() => null);
  if (!source) return addresses.map((address) => (rowAt(target, address) ? address : null));

  const names = addresses.map((address) => `${packIdOf(from)} ${packIdOf(to)} ${nameOfAddress(address)}`);
  const cached = names.map((name) => known.get(name));
  const rows = addresses.map((address, at) => (cached[at] ? undefined : rowAt(source, address)));
  const found = sameTasks(
    source,
    rows.flatMap((row) => row ?? []),
    target,
  );
  return names.map((name, at) => {
    const row = rows[at] && found.get(rows[at]);
    const moved = cached[at] ?? { address: row ? addressOfRow(row) : null };
    known.set(name, moved);
    return moved.address;
  });
}
