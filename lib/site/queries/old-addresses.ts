import type { Pack, TaskRow } from "@/lib/local/pack";
import { followTasks, packedScorings } from "@/lib/site/store/follow-tasks";
import { openPack, packIdOf } from "@/lib/site/store/packs";
import { addressOfRow, rowAt, type TaskAddress } from "@/lib/site/store/same-task";
import { packOf } from "./pack";
import type { RunView } from "./run";
import { findTask, type TaskName } from "./step";

// A key or a correction can change ids, and people have kept and passed on the old addresses.

/** Bounds the work that a wrong address causes. */
const MOST_PACKS = 20;

/** Looks for a task in the run's other scorings, newest first, and follows it to the one that is shown. */
async function follow(
  { id, scoring }: RunView,
  find: (pack: Pack) => TaskRow | undefined,
): Promise<TaskAddress | null> {
  const scorings = scoring?.canSeeTasks ? await packedScorings(id) : [];
  const shown = scorings.find((candidate) => candidate.id === scoring?.id);
  if (!shown) return null;
  const others = scorings.filter((other) => other.packId === null && other.id !== packIdOf(shown));
  for (const other of others.slice(0, MOST_PACKS)) {
    const pack = await openPack(other.id);
    const row = pack && find(pack);
    const [address] = row ? await followTasks(other, [addressOfRow(row)], shown) : [];
    if (address) return address;
  }
  return null;
}

/** Where the task is that had this address in another scoring. Null if none had, or if the task is gone. */
export const taskOnceAt = (run: RunView, name: TaskName): Promise<TaskAddress | null> =>
  follow(run, (pack) => findTask(pack, name));

/** The id of the episode that had this one in another scoring, which is found by its first task. */
export async function episodeOnceAt(run: RunView, episode: string, trial = 0): Promise<string | null> {
  const address = await follow(run, (pack) => pack.rowsOfEpisode(episode, trial)[0]);
  const id = address && rowAt(await packOf(run), address)?.episode;
  return id && id !== episode ? id : null;
}
