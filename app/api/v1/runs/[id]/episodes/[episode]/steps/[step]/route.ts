import { StepQuery } from "@/lib/api/episodes";
import { queryOf, route } from "@/lib/http/route";
import { requireRun } from "@/lib/queries/run";
import { stepReply } from "@/lib/queries/step";

export const GET = route<{ id: string; episode: string; step: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(StepQuery, request);
  const run = await requireRun(viewer, params.id, query.scoring);
  return Response.json(await stepReply(run, params.episode, Number(params.step), query));
});
