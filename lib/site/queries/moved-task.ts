import { followTasks, packedScorings } from "@/lib/site/store/moved-tasks";
import { openPack, packIdOf } from "@/lib/site/store/packs";
import { addressOfRow, type TaskAddress } from "@/lib/site/store/same-task";
import type { RunView } from "./run";
import { findTask, type TaskName } from "./step";

/** Bounds the work that a wrong address causes. */
const MOST_PACKS = 20;

/** Where a task is now that had this address in another scoring of the run. Null if none had, or if the task is gone. */
export async function movedTask({ id, scoring }: RunView, name: TaskName): Promise<TaskAddress | null> {
  const scorings = scoring?.canSeeTasks ? await packedScorings(id) : [];
  const shown = scorings.find((candidate) => candidate.id === scoring?.id);
  if (!shown) return null;
  const others = scorings.filter((other) => other.packId === null && other.id !== packIdOf(shown));
  for (const other of others.slice(0, MOST_PACKS)) {
    const pack = await openPack(other.id);
    const row = pack && findTask(pack, name);
    const [address] = row ? await followTasks(other, [addressOfRow(row)], shown) : [];
    if (address) return address;
  }
  return null;
}
