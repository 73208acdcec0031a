import type { HistoryQuery } from "@/lib/site/api/runs";
import { openableRuns, requireAdmin, type Viewer } from "@/lib/site/auth/access";
import { ATTEMPT_KINDS } from "@/lib/site/store/attempts";
import { type Act, catalog, type Prisma } from "@/lib/site/store/catalog";
import { containing, type Listed, pageOf } from "./listing";

/** `run` is null unless the viewer may still open it. */
export type ActView = Pick<Act, "id" | "at" | "kind" | "summary" | "benchmark"> & { actor: string; run: string | null };

async function listActs(
  viewer: Viewer,
  where: Prisma.ActWhereInput,
  query: { page: number },
): Promise<Listed<ActView>> {
  const [total, acts] = await Promise.all([
    catalog().act.count({ where }),
    catalog().act.findMany({ where, orderBy: [{ at: "desc" }, { id: "asc" }], ...pageOf(query) }),
  ]);
  const open = await catalog().run.findMany({
    where: { AND: [{ id: { in: acts.flatMap(({ runId }) => runId ?? []) } }, openableRuns(viewer)] },
    select: { id: true },
  });
  const rows = acts.map(({ id, at, kind, summary, benchmark, actorName, runId }) => ({
    id,
    at,
    kind,
    summary,
    benchmark,
    actor: actorName,
    run: open.find((run) => run.id === runId)?.id ?? null,
  }));
  return { total, rows };
}

/** What has happened to published runs and to keys. Of a run that an admin has hidden, only that is told. */
export async function publicHistory(viewer: Viewer, query: HistoryQuery): Promise<Listed<ActView>> {
  const hidden = await catalog().run.findMany({ where: { hiddenAt: { not: null } }, select: { id: true } });
  const shown = [{ runId: null }, { runId: { notIn: hidden.map(({ id }) => id) } }, { kind: "hidden" }];
  return listActs(viewer, { isPublic: true, runId: query.run, benchmark: query.benchmark, OR: shown }, query);
}

/** Every act of admins and owners. */
export function actLog(viewer: Viewer, query: { q?: string; page: number }): Promise<Listed<ActView>> {
  requireAdmin(viewer);
  const text = query.q && containing(query.q);
  const found = text ? { OR: [{ summary: text }, { actorName: text }, { benchmark: text }] } : {};
  return listActs(viewer, { kind: { notIn: ATTEMPT_KINDS }, ...found }, query);
}
