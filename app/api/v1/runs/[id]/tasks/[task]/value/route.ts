import { ValueQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { valueResponse } from "@/lib/site/http/value";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { requireTask } from "@/lib/site/queries/step";

export const GET = route<{ id: string; task: string }>(async ({ request, viewer, params }) => {
  const { scoring, path, ...which } = queryOf(ValueQuery, request);
  const pack = await packOf(await requireRun(viewer, params.id, scoring));
  return valueResponse(pack.detail(requireTask(pack, { task: params.task, ...which })), path);
});
