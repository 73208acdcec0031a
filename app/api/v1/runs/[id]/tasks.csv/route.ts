import { TasksQuery } from "@/lib/site/api/tasks";
import { textDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { taskCsv } from "@/lib/site/queries/task-csv";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const { scoring, ...filter } = queryOf(TasksQuery, request);
  const run = await requireRun(viewer, params.id, scoring);
  const name = run.scoring?.report.synthetic ? "synthetic-tasks" : "tasks";
  return textDownload(`${run.id}-${name}.csv`, "text/csv", await taskCsv(run, filter));
});
