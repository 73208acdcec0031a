import { LRUCache } from "lru-cache";
import { type EpisodeRecord, type MixUp, mixUpOf } from "@/lib/core/diagnosis";
import { type EpisodeRow, recordOf, type TaskDetail } from "@/lib/local/pack";
import { packOf } from "./pack";
import type { RunView } from "./run";

/** A record indexes itself when it is first searched, so the few that are being read are kept for a while. */
const records = new LRUCache<string, EpisodeRecord>({ max: 4, ttl: 600_000, ttlAutopurge: true });

/** An episode made searchable. Null if the run has no such episode. */
export async function episodeRecord(run: RunView, episode: string, trial: number): Promise<EpisodeRecord | null> {
  const pack = await packOf(run);
  const name = JSON.stringify([run.scoring?.id, episode, trial]);
  const record = records.get(name) ?? recordOf(pack, episode, trial);
  if (record) records.set(name, record);
  return record;
}

/** The whole episode is read, so a longer one would hold up its task's page. */
const MOST_STEPS = 100;

/** The turn that a wrong answer seems to come from. It is worked out for the one task that is shown, and not for all at scoring. */
export async function mixUpIn(
  run: RunView,
  { task, result, status }: TaskDetail,
  episode: EpisodeRow | null,
): Promise<MixUp | null> {
  if (status !== "failed" || !result || !episode || episode.steps > MOST_STEPS) return null;
  if (!task.evidence?.length) return null;
  const record = await episodeRecord(run, episode.id, episode.trial);
  return record && mixUpOf(task, result, record);
}
