import type { RunReply } from "@/lib/api/runs";
import type { Viewer } from "@/lib/auth/access";
import { findRun, type RunView, siblingsOf } from "./run";

/** A run as the API tells of it. */
export async function runReply(viewer: Viewer, run: RunView): Promise<RunReply> {
  const siblings = await Promise.all((await siblingsOf(viewer, run)).map(({ id }) => findRun(viewer, id)));
  const others = siblings.flatMap((sibling) => sibling?.scoring?.report ?? []);
  const { id, status, recordsRead, failure, scoring } = run;
  return {
    id,
    status,
    published: run.publishedAt !== null && run.withdrawnAt === null,
    recordsRead,
    error: failure && { message: failure.message, file: failure.file, line: failure.line },
    report: scoring && { ...scoring.report, others: others.length ? others : undefined },
    siblings: siblings.flatMap((sibling) => sibling?.id ?? []),
  };
}
