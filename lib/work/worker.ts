import { takeJob } from "@/lib/store/queue";
import { scoreJob } from "./score-job";

/** Works until the queue is empty. */
export async function drainQueue(): Promise<void> {
  for (let job = await takeJob(); job; job = await takeJob()) await scoreJob(job);
}
