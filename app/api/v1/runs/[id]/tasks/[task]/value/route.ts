import { ValueQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { valueResponse } from "@/lib/site/http/value";
import { requireRun } from "@/lib/site/queries/run";
import { taskDetail } from "@/lib/site/queries/step";

export const GET = route<{ id: string; task: string }>(async ({ request, viewer, params }) => {
  const { scoring, path, ...which } = queryOf(ValueQuery, request);
  const run = await requireRun(viewer, params.id, scoring);
  return valueResponse(await taskDetail(run, { task: params.task, ...which }), path);
});
