import { z } from "zod";
import { queryOf, route } from "@/lib/http/route";
import { requireRun } from "@/lib/queries/run";
import { runReply } from "@/lib/queries/run-reply";

const Query = z.object({ scoring: z.string().optional() });

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(Query, request).scoring);
  return Response.json(await runReply(viewer, run));
});
