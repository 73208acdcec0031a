import { ScoringQuery } from "@/lib/site/api/runs";
import { zipDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { requireRun } from "@/lib/site/queries/run";
import { bundleOf } from "@/lib/site/queries/run-bundle";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(ScoringQuery, request).scoring);
  return zipDownload(`${run.id}.zip`, await bundleOf(run));
});
