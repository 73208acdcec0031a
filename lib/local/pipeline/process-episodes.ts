import type { Notice } from "@/lib/core/bundle";
import { EpisodeRecord } from "@/lib/core/diagnosis";
import { compressionOf, type Episode } from "@/lib/core/trace";
import type { Spans } from "@/lib/local/files/spans";
import { RowMaker } from "@/lib/local/pack/rows";
import { askedBy, withoutCredentials } from "./credentials";
import { misfitOf, unusableProbes } from "./episode-checks";
import { EpisodeReplay, type UnreadEpisode } from "./episode-replay";
import { bearsOnReport, type ExaminedEpisode, type Explained, examine, explainedBy } from "./examine";
import type { JobInput, JobOutput, JobSettings } from "./job";
import { consultationOn } from "./opinions";
import { type WaitingTask, waitingIn } from "./waiting-task";

export type EpisodeToProcess = {
  /** Its position among the pack's episodes. */
  n: number;
  /** Null where neither the run nor the key has any step of the tasks' episode. */
  steps: UnreadEpisode | Episode | null;
  /** Where its tasks are spooled, if it has any. */
  tasks: Spans | null;
  /** What the key says of the episode. Null where there is no key, or the steps are the key's own. */
  inKey: { lastAsked: number | undefined } | null;
};

export type ProcessedTask = WaitingTask & { explained: Explained | null };

export type ProcessedEpisode = {
  tasks: ProcessedTask[];
  /** How the steps disagree with the key, if they do. */
  misfit: Notice | null;
  notices: Notice[];
  compression: number | null;
  hasEntropy: boolean;
};

/** Parses and replays episodes, checks them, diagnoses their tasks and makes their rows of the pack. */
export function processEpisodes({ items, settings }: JobInput<EpisodeToProcess>): JobOutput<ProcessedEpisode> {
  const rows = settings.encode ? new RowMaker() : null;
  return { outcomes: items.map((item) => processEpisode(item, settings, rows)), rows: rows?.finish() };
}

function processEpisode(item: EpisodeToProcess, settings: JobSettings, rows: RowMaker | null): ProcessedEpisode {
  const { n, steps, tasks, inKey } = item;
  if (!steps)
    return {
      tasks: examineAll(tasks, settings, rows),
      misfit: null,
      notices: [],
      compression: null,
      hasEntropy: false,
    };
  const replayed = "lines" in steps ? new EpisodeReplay(steps, settings).end() : steps;
  const isAsked = askedBy(() => Array.from(waitingIn(tasks), ([, { task, result }]) => task ?? result ?? []).flat());
  // Probes are most of what there is to mask, and only a pack has any further use for them.
  const episode = withoutCredentials(rows ? replayed : withoutProbes(replayed), isAsked);
  const diagnosed = examineAll(tasks, settings, rows, { record: new EpisodeRecord(episode), outline: episode.outline });
  rows?.addEpisode(n, episode);
  return {
    tasks: diagnosed,
    misfit: inKey && misfitOf(replayed, inKey.lastAsked, diagnosed.length > 0),
    notices: unusableProbes(replayed),
    compression: compressionOf(replayed),
    hasEntropy: replayed.outline.some(({ entropy }) => entropy),
  };
}

function withoutProbes(episode: Episode): Episode {
  return { ...episode, steps: episode.steps.map((step) => (step.probe ? { ...step, probe: undefined } : step)) };
}

/** Without a pack, a task is examined only if the report needs it. */
function examineAll(
  tasks: Spans | null,
  { opinions }: JobSettings,
  rows: RowMaker | null,
  episode?: ExaminedEpisode,
): ProcessedTask[] {
  return Array.from(
    waitingIn(tasks),
    ([{ n, id, track, status, ability, miss }, { result, task = result, extracted }]) => {
      const answered = task && result && { task, result, extracted, failed: status === "failed" };
      const isWanted = answered && (rows || bearsOnReport(answered, episode?.record));
      const examined = isWanted ? examine(answered, episode, consultationOn(track, opinions)) : null;
      if (examined) rows?.setExamination(n, examined);
      return { n, id, track, status, ability, miss, explained: examined && explainedBy(examined) };
    },
  );
}
