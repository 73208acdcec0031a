import { catalog } from "./catalog";
import { crashJob, failJob } from "./queue";

/** Six heartbeats. Giving up on a worker too soon costs only time, as it can no longer commit. */
const LAPSE_MS = 30_000;
export const HEARTBEAT_MS = 5000;

export async function markAlive(id: string): Promise<void> {
  const seenAt = new Date();
  await catalog().worker.upsert({ where: { id }, create: { id, seenAt }, update: { seenAt } });
}

/** How a worker ended. One that was stopped did nothing wrong, and nor did its run. */
export type Ending = { kind: "stopped" } | { kind: "crashed"; reason: string } | { kind: "overran"; minutes: number };

/** Settles whatever a worker held when it ended. */
export async function retireWorker(workerId: string, ending: Ending): Promise<void> {
  for (const run of await catalog().run.findMany({ where: { workerId, status: "scoring" } })) {
    if (ending.kind === "crashed") await crashJob(run, ending.reason);
    if (ending.kind === "overran") {
      const message = `Scoring this run was past the limit of ${ending.minutes} minutes. The upload is kept. Send fewer runs at once, or ask the site's admin to raise MEMBOARD_RUN_MINUTES.`;
      await failJob(run, { message, serverFault: true });
    }
  }
  await catalog().run.updateMany({ where: { workerId, status: "scoring" }, data: { status: "queued" } });
  const crashes = { increment: ending.kind === "stopped" ? 0 : 1 };
  await catalog().indexJob.updateMany({ where: { workerId }, data: { workerId: null, crashes, queuedAt: new Date() } });
  await catalog().worker.deleteMany({ where: { id: workerId } });
}

/** Frees the work of every worker not seen since then. Its whole server went away, which is no run's fault. */
export function reclaimWork(seenBefore = new Date(Date.now() - LAPSE_MS)): Promise<void> {
  return catalog().$transaction(async (transaction) => {
    const held = [
      ...(await transaction.run.findMany({ where: { status: "scoring" }, select: { workerId: true } })),
      ...(await transaction.indexJob.findMany({ where: { workerId: { not: null } }, select: { workerId: true } })),
    ];
    await transaction.worker.deleteMany({ where: { seenAt: { lte: seenBefore } } });
    // Read after the work, so that a worker that has only just arrived is among them.
    const alive = await transaction.worker.findMany();
    for (const { workerId } of held.filter((work) => !alive.some(({ id }) => id === work.workerId))) {
      const queuedAt = new Date();
      await transaction.run.updateMany({
        where: { workerId, status: "scoring" },
        data: { status: "queued", queuedAt },
      });
      await transaction.indexJob.updateMany({ where: { workerId }, data: { workerId: null } });
    }
  });
}

/** Whether a worker is on a run or an index. Other jobs, which wait on a model, have no limit on their time. */
export async function holdsTimedWork(workerId: string): Promise<boolean> {
  const runs = await catalog().run.count({ where: { workerId, status: "scoring" } });
  return runs + (await catalog().indexJob.count({ where: { workerId } })) > 0;
}
