import { trainingSignals } from "@/lib/core/entropy/training-signal";
import { mean } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Pack } from "@/lib/local/pack";
import type { SignalQuery, SignalReply } from "@/lib/site/api/episodes";
import { packOf } from "./pack";
import type { RunView } from "./run";

/** An episode's trials are those of its tasks. Only one without any task takes a look through all episodes. */
export function trialsOf(pack: Pack, episode: string): number[] {
  const [first] = pack.page({ episode, sort: "n", order: "asc", page: 1, size: 1 }).rows;
  const rows = first
    ? pack.rowsWithId(first.id).filter(({ track }) => track === first.track)
    : pack.episodes().filter(({ id }) => id === episode);
  return rows.map(({ trial }) => trial).sort((a, b) => a - b);
}

/** MMPO's signal for one trial among the episode's. The outcome is a task's score, or the mean over the episode's tasks. */
export async function signalReply(run: RunView, episode: string, query: SignalQuery): Promise<SignalReply> {
  const pack = await packOf(run);
  const named = (query.task === undefined ? [] : pack.rowsWithId(query.task)).filter(
    ({ track }) => track === (query.track ?? track),
  );
  const byTrial = groupBy(named, ({ trial }) => trial);
  const rollouts = trialsOf(pack, episode).flatMap((trial) => {
    const rows = query.task === undefined ? pack.rowsOfEpisode(episode, trial) : (byTrial.get(trial) ?? []).slice(0, 1);
    const outcome = mean(rows.flatMap((row) => row.score ?? []));
    // What came after the question had no part in its outcome.
    const asked = (query.task !== undefined && rows[0] ? pack.detail(rows[0]).task.step : undefined) ?? Infinity;
    const outline = pack.episode(episode, trial)?.outline.filter(({ step }) => step <= asked);
    if (outcome === null || !outline) return [];
    return { trial, outline, outcome, entropies: outline.map(({ entropy }) => entropy?.value ?? null) };
  });
  const own = rollouts.findIndex(({ trial }) => trial === (query.trial ?? 0));
  const signal = trainingSignals(rollouts, query.alpha)[own];
  return {
    trials: rollouts.length,
    outcome: rollouts[own]?.outcome ?? null,
    steps: (rollouts[own]?.outline ?? []).map(({ step }, at) => ({
      step,
      reward: signal?.rewards[at] ?? null,
      advantage: signal?.advantages[at] ?? null,
    })),
  };
}
