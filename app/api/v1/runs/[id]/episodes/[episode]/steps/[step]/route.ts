import { StepQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { stepReply } from "@/lib/site/queries/step";

export const GET = route<{ id: string; episode: string; step: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(StepQuery, request);
  const run = await requireRun(viewer, params.id, query.scoring);
  return Response.json(await stepReply(run, params.episode, Number(params.step), query));
});
