import { takeJudgeJob } from "@/lib/site/store/judge-jobs";

/** False if no job was waiting. The model's client is loaded only by a worker that needs it. */
export async function judgeNextTrack(): Promise<boolean> {
  const job = await takeJudgeJob();
  if (job) await (await import("./job")).runJudgeJob(job);
  return job !== null;
}
