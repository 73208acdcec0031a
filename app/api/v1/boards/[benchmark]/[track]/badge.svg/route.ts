import { badge } from "@/components/board/export/badge";
import { type Board, rowsOf } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { BadgeQuery } from "@/lib/site/api/boards";
import { VISITOR } from "@/lib/site/auth/access";
import { queryOf, route } from "@/lib/site/http/route";
import { type BoardAddress, requireBoard } from "@/lib/site/queries/board";
import { Refusal } from "@/lib/site/store/refusal";

const rowsByRun = memoized((board: Board) => new Map(rowsOf(board).map((row) => [row.contender.run, row])));

/** Always as the public sees it, whoever asks, since others cache it. */
export const GET = route<BoardAddress>(async ({ request, params }) => {
  const { run, ...query } = queryOf(BadgeQuery, request);
  const board = await requireBoard(VISITOR, params, query);
  const row = rowsByRun(board).get(run);
  if (!row) throw new Refusal("not-found", "No public run on this board has that id.");
  return new Response(badge(board, row), {
    headers: { "content-type": "image/svg+xml; charset=utf-8", "cache-control": "public, max-age=300" },
  });
});
