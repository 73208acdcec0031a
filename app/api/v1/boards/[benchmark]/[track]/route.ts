import { BoardQuery, narrowed } from "@/lib/core/boards";
import { queryOf, route } from "@/lib/site/http/route";
import { type BoardAddress, requireBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";

export const GET = route<BoardAddress>(async ({ request, viewer, params }) => {
  const query = queryOf(BoardQuery, request);
  return Response.json(boardReply(narrowed(await requireBoard(viewer, params, query), query)));
});
