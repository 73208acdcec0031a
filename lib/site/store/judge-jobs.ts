import { isPending, PENDING } from "@/lib/site/pending";
import { catalog, type JudgeJob, type Prisma } from "./catalog";
import { newId } from "./ids";
import { Refusal } from "./refusal";

/** A job's progress is its heartbeat. One that has been silent for this long has lost its worker, and is taken again. */
export const JUDGE_LAPSE_MS = 10_000;

const ACTIVE = { status: { in: PENDING } } satisfies Prisma.JudgeJobWhereInput;

export type JobKind = JudgeJob["kind"];
/** A track has one job of each kind at a time. */
export type JobId = Pick<JudgeJob, "kind" | "benchmark" | "track">;
export type JobProgress = Partial<Pick<JudgeJob, "status" | "answered" | "unanswered" | "failure">>;

export const isActive = (job: JudgeJob | null): boolean => job !== null && isPending(job.status);

export const activeJudgeJobs = (): Promise<number> => catalog().judgeJob.count({ where: ACTIVE });

export function latestJudgeJob({ kind, benchmark, track }: JobId): Promise<JudgeJob | null> {
  return catalog().judgeJob.findFirst({ where: { kind, benchmark, track }, orderBy: { createdAt: "desc" } });
}

/** A track's judge is the model of its last finished job of that kind, so a change of settings alone moves no figure. */
export async function judgeModels(benchmark: string, kind: JobKind): Promise<Map<string, string>> {
  const finished = await catalog().judgeJob.findMany({
    where: { kind, benchmark, status: "ready" },
    orderBy: { createdAt: "asc" },
    select: { track: true, model: true },
  });
  return new Map(finished.map(({ track, model }) => [track, model]));
}

export function queueJudgeJob(job: JobId & Pick<JudgeJob, "model" | "calls">): Promise<JudgeJob> {
  return catalog().$transaction(async (transaction) => {
    if (
      await transaction.judgeJob.count({
        where: { kind: job.kind, benchmark: job.benchmark, track: job.track, ...ACTIVE },
      })
    )
      throw new Refusal("conflict", "This track is already being judged.");
    return transaction.judgeJob.create({ data: { id: newId(), ...job } });
  });
}

export async function stopJudgeJob(id: string): Promise<void> {
  const data = { status: "failed", failure: "An admin stopped it." } as const;
  await catalog().judgeJob.updateMany({ where: { id, ...ACTIVE }, data });
}

/** The job as it then stands. Null if it has changed meanwhile: an admin stopped it, or another worker took it. */
export async function advanceJudgeJob(
  job: JudgeJob,
  progress: JobProgress,
  client: Prisma.TransactionClient = catalog(),
): Promise<JudgeJob | null> {
  const data = { ...progress, updatedAt: new Date(Math.max(Date.now(), job.updatedAt.getTime() + 1)) };
  const where = { id: job.id, status: job.status, updatedAt: job.updatedAt };
  const { count } = await client.judgeJob.updateMany({ where, data });
  return count ? { ...job, ...data } : null;
}

/** Calls that got no reply are made again, so they are counted afresh. */
export async function takeJudgeJob(): Promise<JudgeJob | null> {
  const lapsed = { status: "scoring", updatedAt: { lt: new Date(Date.now() - JUDGE_LAPSE_MS) } } as const;
  const job = await catalog().judgeJob.findFirst({
    where: { OR: [{ status: "queued" }, lapsed] },
    orderBy: { createdAt: "asc" },
  });
  return job && advanceJudgeJob(job, { status: "scoring", unanswered: 0, failure: null });
}
