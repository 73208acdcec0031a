import { ScoringQuery } from "@/lib/api/runs";
import { queryOf, route } from "@/lib/http/route";
import { requireRun } from "@/lib/queries/run";
import { runReply } from "@/lib/queries/run-reply";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(ScoringQuery, request).scoring);
  return Response.json(await runReply(viewer, run));
});
