import { TasksQuery, type TasksReply } from "@/lib/site/api/tasks";
import { queryOf, route } from "@/lib/site/http/route";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const { scoring, ...query } = queryOf(TasksQuery, request);
  const { rows, total } = (await packOf(await requireRun(viewer, params.id, scoring))).page(query);
  const tasks = rows.map(({ id, causeStep, n: _n, score: _score, ...row }) => ({ task: id, ...row, step: causeStep }));
  return Response.json({ page: query.page, size: query.size, total, tasks } satisfies TasksReply);
});
