import { TrailQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { trailReply } from "@/lib/site/queries/trail";

export const GET = route<{ id: string; episode: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(TrailQuery, request);
  return Response.json(await trailReply(await requireRun(viewer, params.id, query.scoring), params.episode, query));
});
