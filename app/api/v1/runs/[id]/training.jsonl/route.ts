import { TrainingQuery } from "@/lib/site/api/training";
import { textDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { trainingLines } from "@/lib/site/queries/entropy";
import { requireRun } from "@/lib/site/queries/run";

export const GET = route<{ id: string }>(async ({ request, viewer, params }) => {
  const query = queryOf(TrainingQuery, request);
  const run = await requireRun(viewer, params.id, query.scoring);
  const name = run.scoring?.report.synthetic ? "synthetic-training" : "training";
  return textDownload(`${run.id}-${name}.jsonl`, "application/jsonl", await trainingLines(run, query));
});
