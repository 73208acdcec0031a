import { PAGE_SIZE } from "@/lib/site/api/paging";
import { HistoryQuery } from "@/lib/site/api/runs";
import { queryOf, route } from "@/lib/site/http/route";
import { publicHistory } from "@/lib/site/queries/history";

export const GET = route(async ({ request, viewer }) => {
  const query = queryOf(HistoryQuery, request);
  const { rows, total } = await publicHistory(viewer, query);
  return Response.json({ page: query.page, size: PAGE_SIZE, total, acts: rows });
});
