import { catalog } from "./catalog";
import { MOST_CRASHES } from "./queue";

/** A run whose index cannot be built stays browsable, with a narrower search. */
const WAITING = { workerId: null, crashes: { lt: MOST_CRASHES } } as const;

export const waitingIndexes = (): Promise<number> => catalog().indexJob.count({ where: WAITING });

/** The id of a scoring whose index this worker is now to build. */
export async function takeIndexJob(workerId: string): Promise<string | null> {
  for (;;) {
    const job = await catalog().indexJob.findFirst({ where: WAITING, orderBy: { queuedAt: "asc" } });
    if (!job) return null;
    const { scoringId } = job;
    const { count } = await catalog().indexJob.updateMany({ where: { scoringId, ...WAITING }, data: { workerId } });
    if (count) return scoringId;
  }
}

export async function finishIndexJob(scoringId: string): Promise<void> {
  await catalog().indexJob.deleteMany({ where: { scoringId } });
}
