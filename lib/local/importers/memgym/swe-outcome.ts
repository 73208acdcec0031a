import { z } from "zod";
import { type Check, Id, type Result } from "@/lib/core/bundle";
import { Amount, Label, maybe } from "../foreign";
import { repositorySlice } from "../mini-swe-agent/messages";
import type { SweTrace } from "./swe-instance";

export const SummaryRow = z.object({
  instance_id: Id,
  status: Label,
  reward: maybe(z.number()),
  error: Label,
  elapsed_seconds: Amount,
});

export const Prediction = z.object({ model_name_or_path: Label, model_patch: maybe(z.string()), status: Label });

/** All that a run's files say of one instance. `reevaluated` is the outcome in a later report. */
export type SweInstance = {
  task: string;
  row?: z.infer<typeof SummaryRow>;
  prediction?: z.infer<typeof Prediction>;
  trace: SweTrace;
  reevaluated?: boolean;
};

const statedReward = ({ row, trace }: SweInstance): number | undefined => row?.reward ?? trace.reward;

/** `--skip-eval` writes zeros and is not recorded, so only an evaluation step or a reward shows that tests ran. */
export const testsRan = (instance: SweInstance): boolean =>
  Boolean(instance.trace.evaluation || statedReward(instance));

function outcomeOf(
  instance: SweInstance,
  patch: string | undefined,
  run: Evidence,
): Pick<Result, "reward" | "checks" | "error"> {
  const { row, prediction, trace, reevaluated } = instance;
  if (!run.tested && !run.reevaluated) return {};
  const reward = statedReward(instance);
  const crashed = (row?.status ?? prediction?.status ?? trace.status) === "Error" || patch?.startsWith("# Error:");
  if (crashed && !reward && !reevaluated)
    return { error: row?.error ?? (patch?.startsWith("# Error:") ? patch : "The agent crashed.") };
  const tests: Check[] = trace.evaluation
    ? [{ name: "Tests", passed: trace.evaluation.success, detail: trace.evaluation.message }]
    : [];
  if (reevaluated !== undefined)
    return {
      checks: [{ name: "Re-evaluation", passed: reevaluated }, ...tests.map((test) => ({ ...test, counts: false }))],
    };
  if (patch?.trim() === "") return { reward, checks: [{ name: "Submitted a patch", passed: false }] };
  if (trace.evaluation === null) return reward ? { reward, checks: [{ name: "Tests ran", passed: false }] } : {};
  if (!run.tested) return {};
  const replayed =
    row && trace.reward !== undefined ? [{ name: "Reward in the replay file", passed: trace.reward > 0 }] : [];
  return { reward, checks: tests.length ? tests : replayed };
}

/** Whether the run itself tested any instance, and whether a report on it came with the upload. */
type Evidence = { tested: boolean; reevaluated: boolean };

export function sweResult(instance: SweInstance, run: Evidence, showsCompression: boolean): Result {
  const { task, row, prediction, trace } = instance;
  const patch = prediction?.model_patch ?? trace.patch;
  const compression = showsCompression ? trace.compression?.ratio : undefined;
  return {
    task,
    track: "swe-gym",
    episode: task,
    slices: repositorySlice(task),
    question: trace.question,
    answer: patch,
    ...outcomeOf(instance, patch, run),
    usage: { ...trace.usage, seconds: row?.elapsed_seconds },
    ...(compression === undefined ? { unmeasured: ["compression"] } : { measures: { compression } }),
    metadata: { status: row?.status ?? prediction?.status ?? trace.status },
  };
}
