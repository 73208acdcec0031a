import { ValueQuery } from "@/lib/api/episodes";
import { queryOf, route } from "@/lib/http/route";
import { valueResponse } from "@/lib/http/value";
import { packOf } from "@/lib/queries/pack";
import { requireRun } from "@/lib/queries/run";
import { requireStep } from "@/lib/queries/step";

export const GET = route<{ id: string; episode: string; step: string }>(async ({ request, viewer, params }) => {
  const { scoring, trial, path } = queryOf(ValueQuery, request);
  const pack = await packOf(await requireRun(viewer, params.id, scoring));
  return valueResponse(requireStep(pack, params.episode, trial, Number(params.step)), path);
});
