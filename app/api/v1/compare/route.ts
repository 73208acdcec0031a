import { CompareQuery } from "@/lib/site/api/compare";
import { queryOf, route } from "@/lib/site/http/route";
import { comparisonReply } from "@/lib/site/queries/comparison";

export const GET = route(async ({ request, viewer }) =>
  Response.json(await comparisonReply(viewer, queryOf(CompareQuery, request))),
);
