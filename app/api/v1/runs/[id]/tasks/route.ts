import { TasksQuery, type TasksReply } from "@/lib/api/tasks";
import { queryOf, route } from "@/lib/http/route";
import { packOf } from "@/lib/queries/pack";
import { requireRun } from "@/lib/queries/run";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const { scoring, ...query } = queryOf(TasksQuery, request);
  const { rows, total } = (await packOf(await requireRun(viewer, params.id, scoring))).page(query);
  const tasks = rows.map(({ id, causeStep, n: _n, score: _score, ...row }) => ({ task: id, ...row, step: causeStep }));
  return Response.json({ page: query.page, size: query.size, total, tasks } satisfies TasksReply);
});
