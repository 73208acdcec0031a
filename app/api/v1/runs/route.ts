import { PAGE_SIZE } from "@/lib/api/paging";
import { RunsQuery, UploadQuery } from "@/lib/api/runs";
import { requireMember } from "@/lib/auth/access";
import { bodyOf, queryOf, route } from "@/lib/http/route";
import { listRuns, runRow } from "@/lib/queries/run-list";
import { submitRun } from "@/lib/work/submit-run";

export const GET = route(async ({ request, viewer }) => {
  const query = queryOf(RunsQuery, request);
  const { rows, total } = await listRuns(viewer, query);
  return Response.json({ page: query.page, size: PAGE_SIZE, total, runs: rows.map(runRow) });
});

export const POST = route(async ({ request, viewer }) => {
  requireMember(viewer);
  const { filename, publish, ...declared } = queryOf(UploadQuery, request);
  const id = await submitRun(viewer, { filename, body: bodyOf(request), declared, publish });
  return Response.json({ id }, { status: 202, headers: { location: `/api/v1/runs/${id}` } });
});
