import { TrailQuery } from "@/lib/api/episodes";
import { queryOf, route } from "@/lib/http/route";
import { requireRun } from "@/lib/queries/run";
import { trailReply } from "@/lib/queries/trail";

export const GET = route<{ id: string; episode: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(TrailQuery, request);
  return Response.json(await trailReply(await requireRun(viewer, params.id, query.scoring), params.episode, query));
});
