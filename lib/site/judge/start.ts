import { formatCount } from "@/lib/core/format-count";
import { type JobId, queueJudgeJob } from "@/lib/site/store/judge-jobs";
import { forgetReplies } from "@/lib/site/store/judge-replies";
import { Refusal } from "@/lib/site/store/refusal";
import { requireJudgeSettings } from "./settings";
import { requireTrack } from "./subjects";
import { surveyTrack } from "./survey";

/** What an admin saw and agreed to. `again` also puts the prompts whose replies were unreadable. */
type Order = JobId & { model: string; calls: number; again?: boolean };

/** Queues a job, unless it would cost more than the admin was shown. */
export async function startJudging(order: Order): Promise<void> {
  const { model, drafts } = await requireJudgeSettings();
  if (model !== order.model) throw new Refusal("conflict", `The judge is now ${model}. Reload the page.`);
  const { kind, benchmark, track } = await requireTrack(order);
  const { unasked, unreadable } = await surveyTrack({ kind, benchmark, track, model, drafts });
  const calls = unasked.size + (order.again ? unreadable.size : 0);
  if (calls > order.calls)
    throw new Refusal("conflict", `It would now take ${formatCount(calls)} calls. Reload the page.`);
  if (order.again) await forgetReplies([...unreadable.keys()]);
  await queueJudgeJob({ kind, benchmark: benchmark.id, track: track.id, model, calls });
}
