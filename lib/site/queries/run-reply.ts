import type { RunReply } from "@/lib/site/api/runs";
import type { Viewer } from "@/lib/site/auth/access";
import { findRun, type RunView, siblingsOf } from "./run";
import { reportWithGains } from "./standing";

/** A run as the API tells of it. */
export async function runReply(viewer: Viewer, run: RunView): Promise<RunReply> {
  const siblings = await Promise.all((await siblingsOf(viewer, run)).map(({ id }) => findRun(viewer, id)));
  const [report, ...reports] = await Promise.all([run, ...siblings].map((one) => one && reportWithGains(viewer, one)));
  const others = reports.flatMap((other) => other ?? []);
  const { id, status, recordsRead, failure } = run;
  return {
    id,
    status,
    published: run.publishedAt !== null && run.withdrawnAt === null,
    recordsRead,
    error: failure && { message: failure.message, file: failure.file, line: failure.line },
    report: report ? { ...report, others: others.length ? others : undefined } : null,
    siblings: siblings.flatMap((sibling) => sibling?.id ?? []),
  };
}
