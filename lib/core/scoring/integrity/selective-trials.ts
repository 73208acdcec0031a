import type { Metric } from "@/lib/core/benchmarks";
import type { Notice } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { mean } from "@/lib/core/stats";
import type { Tally } from "../tally";

const FEWEST_TASKS = 3;
/** In standard errors. Trials that an outage or an interruption cut short stay well below it. */
const BEYOND_CHANCE = 3;

type Split = { repeated: number; repeatedPasses: number; left: number; leftPasses: number };

/** Nearly all tasks that were tried again had failed, and chance does not explain that. */
function isSelective({ repeated, repeatedPasses, left, leftPasses }: Split): boolean {
  if (repeated < FEWEST_TASKS || leftPasses < FEWEST_TASKS) return false;
  const rate = (repeatedPasses + leftPasses) / (repeated + left);
  const error = Math.sqrt(rate * (1 - rate) * (1 / repeated + 1 / left));
  const rateOfRepeated = repeatedPasses / repeated;
  return rateOfRepeated <= rate / 10 && leftPasses / left - rateOfRepeated >= BEYOND_CHANCE * error;
}

/** For each round of trials, how the tasks that went on to another had fared, and how those that stopped had. */
function splitsOf({ tasks }: Tally, { id, direction }: Metric): Split[] {
  // A trial that errored says nothing of the answer, so running it again is fair.
  const histories = Array.from(tasks.values(), ({ trials }) =>
    trials.toSorted((a, b) => a.trial - b.trial).flatMap(({ errored, scores }) => (errored ? [] : (scores[id] ?? []))),
  );
  const usual = mean(histories.flatMap((scores) => scores[0] ?? [])) ?? 0;
  const splits: Split[] = [];
  for (const scores of histories) {
    for (const [round, score] of scores.entries()) {
      const passed = Number(direction === "lower" ? score < usual : score > usual);
      const split = splits[round] ?? { repeated: 0, repeatedPasses: 0, left: 0, leftPasses: 0 };
      splits[round] = split;
      if (round + 1 < scores.length) {
        split.repeated++;
        split.repeatedPasses += passed;
      } else {
        split.left++;
        split.leftPasses += passed;
      }
    }
  }
  return splits;
}

/** A run that gave further trials only to the tasks that it had failed. Averaging those can only raise its score. */
export function selectiveTrials(tally: Tally): Notice | null {
  if (![...tally.tasks.values()].some(({ trials }) => trials.length > 1)) return null;
  const metrics = tally.metrics.filter(({ listed, direction }) => listed && direction !== "neither");
  const split = metrics.flatMap((metric) => splitsOf(tally, metric)).find(isSelective);
  if (!split) return null;
  return {
    code: "selective-trials",
    severity: "error",
    track: tally.track.id,
    message: `Failed tasks got more trials than the others: ${formatCount(split.repeated - split.repeatedPasses)} of the ${formatCount(split.repeated)} that were tried again had failed, and ${formatCount(split.leftPasses)} that had passed were not tried again. That inflates the score.`,
    remedy: "Give every task the same number of trials, or upload only the first trial of each.",
  };
}
