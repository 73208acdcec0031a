import type { Step } from "@/lib/core/bundle";
import { Replay } from "@/lib/core/trace";

export function replayEpisode(id: string, trial: number, steps: Iterable<Step>, vocabulary?: number) {
  const replay = new Replay(id, trial, vocabulary);
  for (const step of steps) replay.add(step);
  return replay.episode;
}
