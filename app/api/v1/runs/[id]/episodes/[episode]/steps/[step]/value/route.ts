import { ValueQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { valueResponse } from "@/lib/site/http/value";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { requireStep } from "@/lib/site/queries/step";

export const GET = route<{ id: string; episode: string; step: string }>(async ({ request, viewer, params }) => {
  const { scoring, trial, path } = queryOf(ValueQuery, request);
  const pack = await packOf(await requireRun(viewer, params.id, scoring));
  return valueResponse(requireStep(pack, params.episode, trial, Number(params.step)), path);
});
