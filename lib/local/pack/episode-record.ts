import { EpisodeRecord } from "@/lib/core/diagnosis";
import type { Pack } from "./reader";

/**
 * A whole episode, for `follow`. It indexes itself as it is used, so it is worth keeping between look-ups.
 * It is no method of `Pack`, since every page that reads a pack would then load the word lists.
 */
export function recordOf(pack: Pack, episode: string, trial: number): EpisodeRecord | null {
  const found = pack.episode(episode, trial);
  return found && new EpisodeRecord({ hasSnapshots: found.hasSnapshots, steps: [...pack.steps(episode, trial)] });
}
