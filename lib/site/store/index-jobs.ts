import { catalog, type Prisma } from "./catalog";
import { MOST_CRASHES } from "./queue";

const RETRY_MS = 3_600_000;

/** An index that keeps failing, as on a full disk, is tried once an hour. Meanwhile its run has a narrower search. */
const waiting = (): Prisma.IndexJobWhereInput => ({
  workerId: null,
  OR: [{ crashes: { lt: MOST_CRASHES } }, { queuedAt: { lt: new Date(Date.now() - RETRY_MS) } }],
});

export const waitingIndexes = (): Promise<number> => catalog().indexJob.count({ where: waiting() });

/** Has a scoring's index built, and before it the pack, if that is lost. A pack that cannot be rebuilt is left alone. */
export async function queueIndexJob(scoringId: string): Promise<void> {
  const isNeeded = await catalog().scoring.count({ where: { id: scoringId, packFault: null, indexJob: null } });
  if (!isNeeded) return;
  // Two requests may queue it at once. Prisma uses the atomic upsert of the database only if `update` is not empty.
  await catalog().indexJob.upsert({ where: { scoringId }, create: { scoringId }, update: { crashes: 0 } });
}

/** The id of a scoring whose index this worker is now to build. */
export async function takeIndexJob(workerId: string): Promise<string | null> {
  for (;;) {
    const job = await catalog().indexJob.findFirst({ where: waiting(), orderBy: { queuedAt: "asc" } });
    if (!job) return null;
    const { scoringId } = job;
    const { count } = await catalog().indexJob.updateMany({ where: { scoringId, workerId: null }, data: { workerId } });
    if (count) return scoringId;
  }
}

export async function finishIndexJob(scoringId: string): Promise<void> {
  await catalog().indexJob.deleteMany({ where: { scoringId } });
}
