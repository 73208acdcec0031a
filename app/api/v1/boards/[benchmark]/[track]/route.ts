import { BoardQuery, narrowed } from "@/lib/boards";
import { queryOf, route } from "@/lib/http/route";
import { type BoardAddress, requireBoard } from "@/lib/queries/board";
import { boardReply } from "@/lib/queries/board-reply";

export const GET = route<BoardAddress>(async ({ request, viewer, params }) => {
  const query = queryOf(BoardQuery, request);
  return Response.json(boardReply(narrowed(await requireBoard(viewer, params, query), query)));
});
