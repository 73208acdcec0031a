import { ValueQuery } from "@/lib/api/episodes";
import { queryOf, route } from "@/lib/http/route";
import { valueResponse } from "@/lib/http/value";
import { packOf } from "@/lib/queries/pack";
import { requireRun } from "@/lib/queries/run";
import { requireTask } from "@/lib/queries/step";

export const GET = route<{ id: string; task: string }>(async ({ request, viewer, params }) => {
  const { scoring, path, ...which } = queryOf(ValueQuery, request);
  const pack = await packOf(await requireRun(viewer, params.id, scoring));
  return valueResponse(pack.detail(requireTask(pack, { task: params.task, ...which })), path);
});
