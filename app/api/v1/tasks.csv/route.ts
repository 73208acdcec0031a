import { RunsTasksQuery } from "@/lib/site/api/tasks";
import { textDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { requireScoredRuns } from "@/lib/site/queries/scored-runs";
import { runsTaskCsv } from "@/lib/site/queries/task-csv";

export const GET = route(async ({ request, viewer }) => {
  const { runs: ids, at, ...filter } = queryOf(RunsTasksQuery, request);
  const runs = await requireScoredRuns(viewer, ids, { at });
  const name = runs.some(({ scoring }) => scoring.report.synthetic) ? "synthetic-tasks" : "tasks";
  return textDownload(`${name}.csv`, "text/csv", await runsTaskCsv(runs, filter));
});
