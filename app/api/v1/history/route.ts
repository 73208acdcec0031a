import { PAGE_SIZE } from "@/lib/api/paging";
import { HistoryQuery } from "@/lib/api/runs";
import { queryOf, route } from "@/lib/http/route";
import { publicHistory } from "@/lib/queries/history";

export const GET = route(async ({ request, viewer }) => {
  const query = queryOf(HistoryQuery, request);
  const { rows, total } = await publicHistory(viewer, query);
  return Response.json({ page: query.page, size: PAGE_SIZE, total, acts: rows });
});
