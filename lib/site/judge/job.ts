import { setTimeout as sleep } from "node:timers/promises";
import { formatCount } from "@/lib/core/format-count";
import { askAll } from "@/lib/local/models/ask-all";
import { ChatModel } from "@/lib/local/models/chat-model";
import { catalog, type JudgeJob } from "@/lib/site/store/catalog";
import { advanceJudgeJob, type JobProgress, judgeModels } from "@/lib/site/store/judge-jobs";
import { repliesOf } from "@/lib/site/store/judge-replies";
import { logFault } from "@/lib/site/store/log";
import { requeue } from "@/lib/site/store/queue";
import { Refusal } from "@/lib/site/store/refusal";
import { capitalised, explainFailure } from "./failure";
import { requireJudgeSettings } from "./settings";
import { requireTrack } from "./subjects";
import { type Survey, surveyTrack, unaskedQuestions } from "./survey";

const PROGRESS_MS = 1000;
/** A new model replaces a track's judge only with a readable reply to this share of the prompts. */
const SHARE_TO_REPLACE = 0.9;

/** Stores a reply for each prompt that has none, and then has the runs that gain by them scored again. */
export async function runJudgeJob(taken: JudgeJob): Promise<void> {
  const progress: JobProgress = {};
  const over = new AbortController();
  const held = keepHolding(taken, progress, over);
  const ending = await judgeTrack(taken, progress, over.signal).then(
    (stale) => ({ status: "ready" as const, stale }),
    (error: unknown) => {
      if (!over.signal.aborted) progress.failure = explainFailure(error);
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
  const assignment = { ...(await requireTrack(job)), model: job.model, drafts };
  const survey = await surveyTrack(assignment);
  // After a restart, the stored replies tell more than the last progress that was written.
  const before = Math.max(job.answered, job.calls - survey.unasked.size);
  progress.answered = before;
  await askAll(unaskedQuestions(assignment, survey, job.calls - before), {
    model: new ChatModel(settings, signal),
    store: repliesOf(job.model),
    proven: hasReplies(survey),
    signal,
    onProgress(now) {
      progress.answered = before + now.readable + now.unreadable;
      progress.unanswered = now.failed;
      progress.failure = now.lastFailure && capitalised(now.lastFailure);
    },
  });
  const after = await surveyTrack(assignment);
  requireFitToJudge(after, job.model, (await judgeModels(job.benchmark, job.kind)).get(job.track), progress.failure);
  return after.stale;
}

const hasReplies = ({ runs, readable }: Survey): boolean =>
  readable.size > 0 || runs.some(({ judgedBy }) => judgedBy === "this");

/**
 * A job that succeeds makes its model the track's judge, in place of any other. So it fails if too few replies are
 * readable.
 */
function requireFitToJudge(survey: Survey, model: string, present: string | undefined, failure?: string | null): void {
  const { readable, unreadable, unasked } = survey;
  const prompts = readable.size + unreadable.size + unasked.size;
  const isFit = present === undefined ? hasReplies(survey) : readable.size >= Math.max(1, SHARE_TO_REPLACE * prompts);
  if (isFit || present === model) return;
  const gave = `Only ${formatCount(readable.size)} of ${formatCount(prompts)} prompts have a readable reply from ${model}`;
  const outcome = present === undefined ? "it is not the track's judge" : `${present} stays the track's judge`;
  throw new Refusal("conflict", `${gave}, so ${outcome}. ${failure ?? ""}`.trim());
}
