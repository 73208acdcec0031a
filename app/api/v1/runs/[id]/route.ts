import { RunChange, ScoringQuery } from "@/lib/site/api/runs";
import { changeRun, deleteOwnRun, runSettings } from "@/lib/site/commands/change-run";
import { jsonOf, queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { runReply } from "@/lib/site/queries/run-reply";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(ScoringQuery, request).scoring);
  return Response.json(await runReply(viewer, run));
});

export const PATCH = route<{ id: string }>(async ({ request, viewer, params: { id } }) => {
  await changeRun(viewer, id, await jsonOf(RunChange, request));
  return Response.json(runSettings(await requireRun(viewer, id)));
});

export const DELETE = route<{ id: string }>(async ({ viewer, params }) => {
  await deleteOwnRun(viewer, params.id);
  return new Response(null, { status: 204 });
});
