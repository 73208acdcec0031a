import type { Key, Manifest, Notice } from "@/lib/bundle";
import type { PackWriter, StoredTask } from "@/lib/pack";
import type { Scorer } from "@/lib/scoring";
import { compressionOf, diagnose, type Episode, EpisodeRecord, replayEpisode } from "@/lib/trace";
import { PROBE_PROBLEMS, probeProblem } from "@/lib/trace/probe-reply";
import { withoutCredentials } from "./credentials";
import type { KeySessions } from "./key-sessions";
import type { EpisodeId, StepSpool } from "./step-spool";

export type EpisodeWork = {
  spool: StepSpool;
  sessions: KeySessions;
  key: Key | null;
  manifest: Manifest;
  scorer: Scorer;
  writer: PackWriter;
};

/** Replays and diagnoses one episode at a time, so that memory use is set by the longest and not by the run. */
export async function writeEpisodes(work: EpisodeWork): Promise<void> {
  const { spool, sessions, key, manifest, scorer, writer } = work;
  const recorded = spool.episodes();
  const episodes = [...recorded, ...sessions.episodes().filter((episode) => !spool.has(episode))];
  if (episodes.length === 0) return;
  const lastStepAsked = key && recorded.length ? lastStepsAsked(key) : null;

  // One pass in the pack's own order: fetching each episode's tasks would unpack a block for every task.
  await writer.readBack((row) => {
    if (hasSteps(work, { id: row.episode, trial: row.trial })) spool.addTask(row);
  });

  for (const { id, trial } of episodes) {
    const steps = sessions.around(id, spool.steps({ id, trial }));
    const episode = withoutCredentials(replayEpisode(id, trial, steps, manifest.probe?.vocabulary));
    await writer.addEpisode(episode);
    for (const notice of unusableProbes(episode)) scorer.findings.add(notice);
    const record = new EpisodeRecord(episode);
    const compression = spool.has(episode) ? compressionOf(episode) : null;
    let hasTasks = false;
    for (const row of spool.tasks(episode)) {
      hasTasks = true;
      const { result, task = result, extracted }: StoredTask = JSON.parse(row.line);
      if (!task || !result) continue;
      const scores = compression !== null && scorer.addCompression(row.track, task.task, trial, compression);
      if (scores) writer.setScores(row, scores);
      if (row.status === "ungraded") continue;
      const diagnosis = diagnose({ task, result, failed: row.status !== "passed", extracted }, record);
      if (diagnosis) writer.setDiagnosis(row, diagnosis, (from, to) => record.sessionsBetween(from, to));
    }
    const misfit = spool.has(episode) && lastStepAsked && misfitOf(episode, lastStepAsked.get(id), hasTasks);
    if (misfit) scorer.findings.add(misfit);
  }
}

export function hasSteps({ spool, sessions }: Pick<EpisodeWork, "spool" | "sessions">, episode: EpisodeId): boolean {
  return spool.has(episode) || sessions.has(episode);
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

/** A probe that gave an entropy is usable, so only the others are read again. */
function unusableProbes({ id, steps, outline }: Episode): Notice[] {
  return steps.flatMap(({ step, probe }, at) => {
    const problem = probe && !outline[at]?.entropy?.recomputed && probeProblem(probe);
    if (!problem) return [];
    const message = `No entropy can be worked out from the probe at step ${step} of episode "${id}".`;
    return { code: "unusable-probe", severity: "warning", message, remedy: PROBE_PROBLEMS[problem] };
  });
}
