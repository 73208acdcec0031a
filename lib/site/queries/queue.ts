import { nameAlone, StoredParameters } from "@/lib/core/parameters";
import { withoutCredentials } from "@/lib/local/pipeline/credentials";
import { requireAdmin, type Viewer } from "@/lib/site/auth/access";
import { catalog, type Run } from "@/lib/site/store/catalog";
import { Failure } from "@/lib/site/store/queue";
import { type Listed, pageOf } from "./listing";

export type QueuedRun = Pick<Run, "id" | "status" | "queuedAt" | "recordsRead"> & {
  name: string;
  owner: string;
  failure: Failure | null;
};

/** Runs that wait or are being scored, oldest first, or those that failed, newest first. */
export async function queuedRuns(viewer: Viewer, query: { failed: boolean; page: number }): Promise<Listed<QueuedRun>> {
  requireAdmin(viewer);
  const where = { status: { in: query.failed ? ["failed" as const] : ["queued" as const, "scoring" as const] } };
  const [total, runs] = await Promise.all([
    catalog().run.count({ where }),
    catalog().run.findMany({
      where,
      include: { owner: true, upload: true, current: { select: { system: true, parameters: true } } },
      orderBy: { queuedAt: query.failed ? "desc" : "asc" },
      ...pageOf(query),
    }),
  ]);
  const rows = runs.map(({ id, status, queuedAt, recordsRead, owner, upload, current, failure }) => ({
    id,
    status,
    queuedAt,
    recordsRead,
    owner: owner.name,
    name: current ? nameAlone({ ...current, parameters: StoredParameters.parse(current.parameters) }) : upload.filename,
    failure: failure ? withoutCredentials(Failure.parse(failure)) : null,
  }));
  return { total, rows };
}

export { isOverQuota } from "@/lib/site/store/attempts";
export type { Failure } from "@/lib/site/store/queue";
export { queueDepth } from "@/lib/site/store/queue";
