import { FORMAT } from "@/lib/core/bundle";
import { packAsBundle } from "@/lib/local/pipeline/pack-bundle";
import { ScoringQuery } from "@/lib/site/api/runs";
import { zipDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(ScoringQuery, request).scoring);
  const pack = await packOf(run);
  const manifest = run.scoring?.manifest ?? { format: FORMAT };
  return zipDownload(`${run.id}.zip`, packAsBundle(pack, manifest, run.declared.countMissingAsWrong));
});
