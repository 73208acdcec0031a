import { ScoringQuery } from "@/lib/api/runs";
import { FORMAT } from "@/lib/bundle";
import { zipDownload } from "@/lib/http/download";
import { queryOf, route } from "@/lib/http/route";
import { packAsBundle } from "@/lib/pipeline/pack-bundle";
import { packOf } from "@/lib/queries/pack";
import { requireRun } from "@/lib/queries/run";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const run = await requireRun(viewer, params.id, queryOf(ScoringQuery, request).scoring);
  const pack = await packOf(run);
  const manifest = run.scoring?.manifest ?? { format: FORMAT };
  return zipDownload(`${run.id}.zip`, packAsBundle(pack, manifest, run.declared.countMissingAsWrong));
});
