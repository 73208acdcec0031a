import { setImmediate as breathe } from "node:timers/promises";
import { type Asked, type Curve, type ProbedTrack, probedTrack } from "@/lib/core/entropy/analysis";
import { clusterOf } from "@/lib/core/scoring";
import type { Pack } from "@/lib/local/pack";
import type { TrainingQuery } from "@/lib/site/api/training";

const BREATHE_EVERY = 2000;

function curveOf(pack: Pack, episode: string, trial: number): Curve | null {
  const outline = pack.episode(episode, trial)?.outline;
  return outline?.some(({ entropy }) => entropy) ? { episode, trial, steps: outline } : null;
}

/** A track's graded tasks with their curves. A wording miss counts as passed. Other requests get their turn meanwhile. */
export async function readProbedTrack(
  pack: Pack,
  track: string,
  values?: TrainingQuery["values"],
): Promise<ProbedTrack> {
  const curves = new Map<string, Curve | null>();
  const asked: Asked[] = [];
  let read = 0;
  for (const row of pack.episodeCount() ? pack.askings(track) : []) {
    if (++read % BREATHE_EVERY === 0) await breathe();
    const { id, episode, trial, status, score, step } = row;
    const name = `${trial} ${episode}`;
    if (!curves.has(name)) curves.set(name, curveOf(pack, episode, trial));
    const curve = curves.get(name);
    if (!curve) continue;
    const cluster = clusterOf({ task: id, episode, cluster: row.cluster });
    asked.push({ task: id, cluster, failed: status === "failed", score, curve, step });
  }
  return probedTrack(asked, values && values === "recomputed");
}
