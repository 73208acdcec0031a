import { PAGE_SIZE } from "@/lib/site/api/paging";
import { RunsQuery, UploadQuery } from "@/lib/site/api/runs";
import { requireMember } from "@/lib/site/auth/access";
import { submitRun } from "@/lib/site/commands/submit-run";
import { bodyOf, queryOf, route } from "@/lib/site/http/route";
import { listRuns, runRow } from "@/lib/site/queries/run-list";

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
