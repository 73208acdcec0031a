import { z } from "zod";
import { SCORER_VERSION } from "@/lib/core/scoring/version";
import { PENDING } from "@/lib/site/pending";
import { announceWork } from "./announce";
import { catalog, Prisma, type Run, type Upload } from "./catalog";
import { toJson } from "./json";
import { SANDBOX_OWNER } from "./sandbox-owner";

export const MOST_CRASHES = 3;

/** Why a run could not be scored. `preview` comes with a table whose columns must be named. */
export const Failure = z.object({
  message: z.string(),
  file: z.string().nullable().default(null),
  line: z.int().nullable().default(null),
  /** Whether the fault is the server's, and not the upload's. */
  serverFault: z.boolean().default(false),
  preview: z
    .object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())), problem: z.string().optional() })
    .optional(),
});
export type Failure = z.infer<typeof Failure>;

/** A run that one worker has taken. */
export type Job = Run & { upload: Upload };

/** Queues runs afresh. The new lease number stops any work already under way on them from committing. */
export async function requeue(
  where: Prisma.RunWhereInput,
  client: Prisma.TransactionClient = catalog(),
): Promise<number> {
  const data = {
    status: "queued",
    queuedAt: new Date(),
    lease: { increment: 1 },
    crashes: 0,
    recordsRead: 0,
    failure: Prisma.DbNull,
  } as const;
  const { count } = await client.run.updateMany({ where, data });
  announceWork();
  return count;
}

/** Takes the run that has waited longest, users' new uploads before the sandbox's and those being scored again. */
export async function takeJob(workerId: string | null = null): Promise<Job | null> {
  for (;;) {
    const next = (where: Prisma.RunWhereInput): Promise<Job | null> =>
      catalog().run.findFirst({
        where: { status: "queued", ...where },
        orderBy: { queuedAt: "asc" },
        include: { upload: true },
      });
    const run = (await next({ currentId: null, ownerId: { not: SANDBOX_OWNER.id } })) ?? (await next({}));
    if (!run) return null;
    const taken = { status: "scoring", lease: run.lease + 1, workerId, recordsRead: 0 } as const;
    const { count } = await catalog().run.updateMany({
      where: { id: run.id, lease: run.lease, status: "queued" },
      data: taken,
    });
    if (count) return { ...run, ...taken };
  }
}

/** Matches the run only while this job still holds its lease. */
export const heldBy = ({ id, lease }: Pick<Run, "id" | "lease">): Prisma.RunWhereInput => ({
  id,
  lease,
  status: "scoring",
});

export async function reportProgress(job: Job, recordsRead: number): Promise<void> {
  await catalog().run.updateMany({ where: heldBy(job), data: { recordsRead } });
}

export async function failJob(job: Pick<Run, "id" | "lease">, failure: z.input<typeof Failure>): Promise<void> {
  await catalog().run.updateMany({
    where: heldBy(job),
    data: { status: "failed", failure: toJson(Failure.parse(failure)) },
  });
}

/** Sends a job whose worker broke to the back of the queue, so that one bad run blocks no other. */
export async function crashJob(job: Pick<Run, "id" | "lease" | "crashes">, reason: string): Promise<void> {
  if (job.crashes + 1 >= MOST_CRASHES) {
    const message = `The server could not score this run in ${MOST_CRASHES} tries: ${reason}. The upload is kept. Try again, or tell the site's admin.`;
    return failJob(job, { message, serverFault: true });
  }
  await catalog().run.updateMany({
    where: heldBy(job),
    data: { status: "queued", queuedAt: new Date(), crashes: { increment: 1 } },
  });
}

/** How many runs are waiting or being scored. */
export function queueDepth(): Promise<number> {
  return catalog().run.count({ where: { status: { in: PENDING } } });
}

export const waitingRuns = (): Promise<number> => catalog().run.count({ where: { status: "queued" } });

/** Runs that older rules graded are scored again, so that no board ranks by two sets of rules for long. */
export function requeueOutdated(): Promise<number> {
  return requeue({ status: "ready", current: { scorerVersion: { lt: SCORER_VERSION } } });
}
