import { SignalQuery } from "@/lib/site/api/episodes";
import { queryOf, route } from "@/lib/site/http/route";
import { signalReply } from "@/lib/site/queries/episode-signal";
import { requireRun } from "@/lib/site/queries/run";

export const GET = route<{ id: string; episode: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(SignalQuery, request);
  return Response.json(await signalReply(await requireRun(viewer, params.id, query.scoring), params.episode, query));
});
