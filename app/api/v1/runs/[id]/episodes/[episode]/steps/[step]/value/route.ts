import { ValueQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { valueResponse } from "@/lib/site/http/value";
import { requireRun } from "@/lib/site/queries/run";
import { stepDetail } from "@/lib/site/queries/step";

export const GET = route<{ id: string; episode: string; step: string }>(async ({ request, viewer, params }) => {
  const { scoring, trial, path } = queryOf(ValueQuery, request);
  const run = await requireRun(viewer, params.id, scoring);
  return valueResponse(await stepDetail(run, params.episode, trial, Number(params.step)), path);
});
