import type { HistoryQuery } from "@/lib/site/api/runs";
import { openableRuns, requireAdmin, type Viewer } from "@/lib/site/auth/access";
import { ATTEMPT_KINDS, attemptCount } from "@/lib/site/store/attempts";
import { catalog, type HistoryEvent, type Prisma } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import { containing, type Listed, pageOf } from "./listing";
import { plainestViewer } from "./plainest-viewer";
import type { RunView } from "./run";

/** `run` is null unless the viewer may still open it. */
export type EventView = Pick<HistoryEvent, "id" | "at" | "kind" | "summary" | "benchmark"> & {
  actor: string;
  run: string | null;
};

async function listEvents(
  viewer: Viewer,
  where: Prisma.HistoryEventWhereInput,
  query: { page: number },
): Promise<Listed<EventView>> {
  const [total, events] = await Promise.all([
    catalog().historyEvent.count({ where }),
    catalog().historyEvent.findMany({ where, orderBy: [{ at: "desc" }, { id: "asc" }], ...pageOf(query) }),
  ]);
  const open = await catalog().run.findMany({
    where: { AND: [{ id: { in: events.flatMap(({ runId }) => runId ?? []) } }, openableRuns(viewer)] },
    select: { id: true },
  });
  const rows = events.map(({ id, at, kind, summary, benchmark, actorName, runId }) => ({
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

const readHistory = remembered(async (viewer: Viewer, query: HistoryQuery): Promise<Listed<EventView>> => {
  // Every report shows its run's history, and must not go through all of the site's runs for that.
  const where = { id: query.run, takenDownAt: { not: null } };
  const takenDown = await catalog().run.findMany({ where, select: { id: true } });
  const shown = [{ runId: null }, { runId: { notIn: takenDown.map(({ id }) => id) } }, { kind: "hidden" }];
  return listEvents(viewer, { isPublic: true, runId: query.run, benchmark: query.benchmark, OR: shown }, query);
});

/** What has happened to published runs and to keys. Of a run that an admin has hidden, only that is told. */
export const publicHistory = async (viewer: Viewer, query: HistoryQuery): Promise<Listed<EventView>> =>
  readHistory(await plainestViewer(viewer), query);

/** All that admins and owners have done. */
export function eventLog(viewer: Viewer, query: { q?: string; page: number }): Promise<Listed<EventView>> {
  requireAdmin(viewer);
  const text = query.q && containing(query.q);
  const found = text ? { OR: [{ summary: text }, { actorName: text }, { benchmark: text }] } : {};
  return listEvents(viewer, { kind: { notIn: ATTEMPT_KINDS }, ...found }, query);
}

/** How often a run's owner has tried its hidden key. Against a public key anyone can try offline, so a count would only punish sweeps. */
export async function attemptsBy({ ownerId, scoring }: RunView): Promise<number> {
  return scoring?.hiddenKey && scoring.report.benchmark ? attemptCount(ownerId, scoring.report.benchmark) : 0;
}
