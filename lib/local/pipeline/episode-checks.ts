import type { Notice } from "@/lib/core/bundle";
import { WHERE_IDS_ARE } from "@/lib/core/bundle";
import { PROBE_PROBLEMS, probeProblem } from "@/lib/core/entropy/probe-reply";
import type { Episode } from "@/lib/core/trace";
import type { EpisodeId } from "./episode-id";

export function misfitOf({ id, outline }: Episode, lastAsked: number | undefined, hasTasks: boolean): Notice | null {
  const last = outline.at(-1)?.step ?? 0;
  const notice = (message: string): Notice => ({
    code: "step-mismatch",
    severity: "warning",
    message,
    remedy: `Use the key's episode ids and step numbers. ${WHERE_IDS_ARE}`,
  });
  if (lastAsked === undefined)
    return hasTasks ? null : notice(`The steps name an episode "${id}", which is not in the key.`);
  return lastAsked > last
    ? notice(`The steps of episode "${id}" end at ${last}, but the key speaks of step ${lastAsked}.`)
    : null;
}

const described = ({ id, trial }: EpisodeId): string => `episode "${id}", trial ${trial}`;

/** Steps with no task beside tasks with no steps were most likely meant for each other. */
export const unmatched = (unasked: EpisodeId, stepless: EpisodeId): Notice => ({
  code: "step-mismatch",
  severity: "warning",
  message: `No task is asked in the steps of ${described(unasked)}, while the tasks of ${described(stepless)} have no steps.`,
  remedy: 'Give steps the same "episode" and "trial" as their tasks.',
});

/** A probe that gave an entropy is usable, so only the others are read again. */
export function unusableProbes({ id, steps, outline }: Episode): Notice[] {
  return steps.flatMap(({ step, probe }, at) => {
    const problem = probe && !outline[at]?.entropy?.recomputed && probeProblem(probe);
    if (!problem) return [];
    const message = `No entropy can be worked out from the probe at step ${step} of episode "${id}".`;
    return { code: "unusable-probe", severity: "warning", message, remedy: PROBE_PROBLEMS[problem] };
  });
}
