import { setTimeout as sleep } from "node:timers/promises";
import { ChatModel, ModelError } from "@/lib/local/models/chat-model";
import { judgeAll } from "@/lib/local/models/judge";
import { catalog, type JudgeJob } from "@/lib/site/store/catalog";
import { advanceJudgeJob, type JobProgress } from "@/lib/site/store/judge-jobs";
import { repliesOf } from "@/lib/site/store/judge-replies";
import { log, logFault } from "@/lib/site/store/log";
import { requeue } from "@/lib/site/store/queue";
import { Refusal } from "@/lib/site/store/refusal";
import { requireJudgeSettings } from "./settings";
import { requireJudgedTrack, surveyTrack, unaskedRequests } from "./survey";

const PROGRESS_MS = 1000;

/** Stores a reply for each prompt that has none, and then has the runs that gain by them scored again. */
export async function runJudgeJob(taken: JudgeJob): Promise<void> {
  const progress: JobProgress = {};
  const over = new AbortController();
  const held = keepHolding(taken, progress, over);
  const ending = await judgeTrack(taken, progress, over.signal).then(
    (stale) => ({ status: "ready" as const, stale }),
    (error: unknown) => {
      if (!over.signal.aborted) progress.failure = explain(error);
      return { status: "failed" as const, stale: [] };
    },
  );
  over.abort();
  const job = await held;
  if (!job) return;
  await catalog().$transaction(async (transaction) => {
    if (!(await advanceJudgeJob(job, { ...progress, status: ending.status }, transaction))) return;
    for (const id of ending.stale) await requeue({ id }, transaction);
  });
}

/** Writes the progress until the work is over, and ends the work if the job is no longer this worker's. */
async function keepHolding(taken: JudgeJob, progress: JobProgress, over: AbortController): Promise<JudgeJob | null> {
  let job = taken;
  while (await sleep(PROGRESS_MS, true, { signal: over.signal }).catch(() => false)) {
    const advanced = await advanceJudgeJob(job, { ...progress }).catch(logFault("noting the judge's progress"));
    if (advanced === null) {
      over.abort();
      return null;
    }
    job = advanced ?? job;
  }
  return job;
}

/** Returns the runs to score again. */
async function judgeTrack(job: JudgeJob, progress: JobProgress, signal: AbortSignal): Promise<string[]> {
  const { drafts, ...settings } = { ...(await requireJudgeSettings()), model: job.model };
  const assignment = { ...(await requireJudgedTrack(job)), model: job.model, drafts };
  const survey = await surveyTrack(assignment);
  // After a restart, the stored replies tell more than the last progress that was written.
  const before = Math.max(job.answered, job.calls - survey.unasked.size);
  progress.answered = before;
  const { failed, lastFailure } = await judgeAll(unaskedRequests(assignment, survey, job.calls - before), {
    model: new ChatModel(settings),
    store: repliesOf(job.model),
    signal,
    onProgress(now) {
      progress.answered = before + now.graded + now.unreadable;
      progress.unanswered = now.failed;
      progress.failure = now.lastFailure && sentence(now.lastFailure);
    },
  });
  // A model that never replied must not replace the track's judge.
  if (failed && !progress.answered) throw new ModelError("unavailable", lastFailure ?? "");
  return (await surveyTrack(assignment)).stale;
}

const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function explain(error: unknown): string {
  if (error instanceof ModelError && error.kind === "refused")
    return `${sentence(error.message)} Check the address, the model and OPENAI_API_KEY.`;
  if (error instanceof ModelError || error instanceof Refusal) return sentence(error.message);
  log("error", "judging broke", { err: error });
  return "The server met a fault of its own.";
}
