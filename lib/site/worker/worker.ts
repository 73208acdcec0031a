import { judgeNextTrack } from "@/lib/site/judge/next-job";
import { newId } from "@/lib/site/store/ids";
import { finishIndexJob, takeIndexJob } from "@/lib/site/store/index-jobs";
import { takeJob } from "@/lib/site/store/queue";
import { buildIndex, mendPack } from "./mend-pack";
import { scoreJob } from "./score-job";

/** Takes one job of its kind and does it. False if none was waiting. */
type JobKind = (workerId: string) => Promise<boolean>;

async function scoreNextRun(workerId: string): Promise<boolean> {
  const job = await takeJob(workerId);
  if (job) await scoreJob(job);
  return job !== null;
}

async function buildNextIndex(workerId: string): Promise<boolean> {
  const scoringId = await takeIndexJob(workerId);
  if (!scoringId) return false;
  const pack = await mendPack(scoringId);
  if (pack) await buildIndex(scoringId, pack);
  await finishIndexJob(scoringId);
  return true;
}

/** The kinds of job that each lane takes, the most urgent first. A new kind of job is one more entry under `main`. */
export const LANES = {
  main: [scoreNextRun, judgeNextTrack],
  /** Opens while the main lane is held up. */
  relief: [scoreNextRun],
  indexes: [buildNextIndex],
} satisfies Record<string, JobKind[]>;
export type LaneName = keyof typeof LANES;

export async function doNextJob(kinds: JobKind[], workerId: string): Promise<boolean> {
  for (const kind of kinds) if (await kind(workerId)) return true;
  return false;
}

/** Works in this very process until nothing waits. It has no heartbeat, so it is not for use beside a running site. */
export async function drainQueue(): Promise<void> {
  const workerId = newId();
  while (await doNextJob([...LANES.main, ...LANES.indexes], workerId));
}
