import type { EpisodeRow } from "@/lib/local/pack";
import { packOf } from "./pack";
import type { RunView } from "./run";

export type ListedEpisode = EpisodeRow & { tasks: number; failed: number };

export async function episodeCountOf(run: RunView): Promise<number> {
  return (await packOf(run)).episodeCount();
}

/** A page of a run's episodes, each with how many tasks were asked of it and how many failed. */
export async function episodeList(run: RunView, page: number, size: number): Promise<ListedEpisode[]> {
  const pack = await packOf(run);
  return pack.episodes(size, (page - 1) * size).map((episode) => {
    const filter = { episode: episode.id, trial: episode.trial };
    return { ...episode, tasks: pack.count(filter), failed: pack.count({ ...filter, status: "failed" }) };
  });
}
