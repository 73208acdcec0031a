import type { Key, Manifest, Notice, Step } from "@/lib/bundle";
import type { PackWriter } from "@/lib/pack";
import type { Scorer } from "@/lib/scoring";
import { compressionOf, type Episode, replayEpisode } from "@/lib/trace";
import type { EpisodeId, StepSpool } from "./step-spool";

export type EpisodeWork = { spool: StepSpool; key: Key | null; manifest: Manifest; scorer: Scorer; writer: PackWriter };

/** Replays one episode at a time, so that memory use is set by the longest and not by the run. */
export function writeEpisodes(
  { spool, key, manifest, scorer, writer }: EpisodeWork,
  asked: readonly EpisodeId[],
): void {
  const pack = writer.readBack();
  const recorded = spool.episodes();
  const names = new Set(recorded.map(({ id, trial }) => `${trial} ${id}`));
  const fromKey = asked.filter(({ id, trial }) => !names.has(`${trial} ${id}`));
  const lastStepAsked = key && recorded.length ? lastStepsAsked(key) : null;

  for (const { id, trial } of [...recorded, ...fromKey]) {
    const steps = withSessions(spool.steps({ id, trial }), key?.sessions.get(id) ?? []);
    const episode = replayEpisode(id, trial, steps, manifest.probe?.vocabulary);
    writer.addEpisode(episode);
    if (!names.has(`${trial} ${id}`)) continue;

    const rows = pack.rowsOfEpisode(id, trial);
    const misfit = lastStepAsked && misfitOf(episode, lastStepAsked.get(id), rows.length > 0);
    if (misfit) scorer.findings.add(misfit);
    const compression = compressionOf(episode);
    for (const row of rows) {
      const scores = scorer.addCompression(row.track, row.id, trial, compression);
      if (scores) writer.setScores(row, scores);
    }
  }
}

/** The key's sessions supply the conversation wherever the run's own steps leave it out. */
function* withSessions(steps: Iterable<Step>, sessions: readonly Step[]): Generator<Step> {
  const waiting = sessions.toSorted((a, b) => b.step - a.step);
  for (const step of steps) {
    while ((waiting.at(-1)?.step ?? Infinity) < step.step) yield* waiting.splice(-1);
    yield waiting.at(-1)?.step === step.step ? { ...waiting.pop(), ...step } : step;
  }
  yield* waiting.reverse();
}

/** For each of the key's episodes, the last step at which one of its tasks is asked or one of its facts told. */
function lastStepsAsked(key: Key): Map<string, number> {
  const last = new Map<string, number>();
  for (const { episode, step = -Infinity, facts = [] } of key.tasks) {
    if (episode === undefined) continue;
    last.set(episode, Math.max(last.get(episode) ?? -Infinity, step, ...facts.map((fact) => fact.step ?? -Infinity)));
  }
  return last;
}

function misfitOf({ id, outline }: Episode, lastAsked: number | undefined, hasTasks: boolean): Notice | null {
  const last = outline.at(-1)?.step ?? 0;
  const notice = (message: string): Notice => ({
    code: "step-mismatch",
    severity: "warning",
    message,
    remedy: "Use the key's episode ids and step numbers. `memboard key export` lists them.",
  });
  if (lastAsked === undefined)
    return hasTasks ? null : notice(`The steps name an episode "${id}", which is not in the key.`);
  return lastAsked > last
    ? notice(`The steps of episode "${id}" end at ${last}, but the key speaks of step ${lastAsked}.`)
    : null;
}
