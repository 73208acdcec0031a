import { TasksQuery } from "@/lib/site/api/tasks";
import { queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { tasksReply } from "@/lib/site/queries/task-list";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const { scoring, ...query } = queryOf(TasksQuery, request);
  return Response.json(await tasksReply(await requireRun(viewer, params.id, scoring), query));
});
