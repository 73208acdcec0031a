import type { Notice, Step, Task } from "@/lib/core/bundle";
import { EpisodeRecord } from "@/lib/core/diagnosis";
import { compressionOf, type Episode, Replay } from "@/lib/core/trace";
import { type EncodedEpisode, type Examination, encodeEpisode, type StoredTask } from "@/lib/local/pack";
import { askedBy, withoutCredentials } from "./credentials";
import { misfitOf, unusableProbes } from "./episode-checks";
import type { EpisodeId } from "./episode-id";
import { bearsOnReport, type ExaminedEpisode, examine } from "./examine";
import { consultationOn, type KnownReplies } from "./opinions";
import type { WaitingTask } from "./task-spool";

/** An episode's steps in order. One whose snapshots were too many to hold comes already replayed. */
export type EpisodeSteps = EpisodeId & ({ steps: Step[] } | { replayed: Episode });

export type EpisodeJob = {
  /** Null where neither the run nor the key has any step of the tasks' episode. */
  episode: EpisodeSteps | null;
  /** An array, if the job is to cross to another thread. In place, tasks can be read from disk one at a time. */
  tasks: Iterable<WaitingTask>;
  /** The size of the probed model's vocabulary, which bounds the entropy. */
  vocabulary: number | undefined;
  /** What the key says of the episode. Null where there is no key, or the steps are the key's own. */
  inKey: { lastAsked: number | undefined } | null;
  /** Whether a pack is being written. */
  encode: boolean;
  /** Second opinions that were stored earlier. */
  opinions?: KnownReplies;
};

export type ProcessedTask = Omit<WaitingTask, "line"> & { examined: Examination | null };

export type ProcessedEpisode = {
  tasks: ProcessedTask[];
  /** How the steps disagree with the key, if they do. */
  misfit: Notice | null;
  notices: Notice[];
  compression: number | null;
  hasEntropy: boolean;
  encoded: EncodedEpisode | null;
};

/**
 * Replays an episode, checks it, diagnoses its tasks and encodes it for the pack. It takes and gives plain data and
 * touches nothing else, so it can run on another thread.
 */
export function processEpisode(job: EpisodeJob): ProcessedEpisode {
  const { episode: steps, vocabulary, inKey, encode } = job;
  if (!steps)
    return { tasks: examineAll(job), misfit: null, notices: [], compression: null, hasEntropy: false, encoded: null };
  const replayed = "replayed" in steps ? steps.replayed : replayOf(steps, steps.steps, vocabulary).episode;
  const notices = unusableProbes(replayed);
  // Tasks can be read only once, so they are held if masking has to look at them, which is seldom.
  let { tasks } = job;
  const isAsked = askedBy(() => {
    tasks = [...tasks];
    return Array.from(tasks, taskOf).flat();
  });
  // Probes are most of what there is to mask, and only a pack has any further use for them.
  const episode = withoutCredentials(encode ? replayed : withoutProbes(replayed), isAsked);
  const diagnosed = examineAll({ ...job, tasks }, { record: new EpisodeRecord(episode), outline: episode.outline });
  return {
    tasks: diagnosed,
    misfit: inKey && misfitOf(replayed, inKey.lastAsked, diagnosed.length > 0),
    notices,
    compression: compressionOf(replayed),
    hasEntropy: replayed.outline.some(({ entropy }) => entropy),
    encoded: encode ? encodeEpisode(episode) : null,
  };
}

export function replayOf({ id, trial }: EpisodeId, steps: readonly Step[], vocabulary: number | undefined): Replay {
  const replay = new Replay(id, trial, vocabulary);
  for (const step of steps) replay.add(step);
  return replay;
}

function taskOf({ line }: WaitingTask): Task | [] {
  const { task, result }: StoredTask = JSON.parse(line ?? "{}");
  return task ?? result ?? [];
}

function withoutProbes(episode: Episode): Episode {
  return { ...episode, steps: episode.steps.map((step) => (step.probe ? { ...step, probe: undefined } : step)) };
}

/** Without a pack, a task is examined only if the report needs it. */
function examineAll({ tasks, encode, opinions }: EpisodeJob, episode?: ExaminedEpisode): ProcessedTask[] {
  return Array.from(tasks, ({ line, ...row }) => {
    const { result, task = result, extracted }: StoredTask = JSON.parse(line ?? "{}");
    const answered = task && result && { task, result, extracted, failed: row.status === "failed" };
    const isWanted = answered && (encode || bearsOnReport(answered, episode?.record));
    const examined = isWanted ? examine(answered, episode, consultationOn(row.track, opinions)) : null;
    return Object.assign(row, { examined });
  });
}
