import { badge } from "@/components/board/export/badge";
import { BadgeQuery } from "@/lib/api/boards";
import { VISITOR } from "@/lib/auth/access";
import { rowsOf } from "@/lib/boards";
import { queryOf, route } from "@/lib/http/route";
import { type BoardAddress, requireBoard } from "@/lib/queries/board";
import { Refusal } from "@/lib/store/refusal";

/** Always as the public sees it, whoever asks, since others cache it. */
export const GET = route<BoardAddress>(async ({ request, params }) => {
  const { run, ...query } = queryOf(BadgeQuery, request);
  const board = await requireBoard(VISITOR, params, query);
  const row = rowsOf(board).find(({ entry }) => entry.run === run);
  if (!row) throw new Refusal("not-found", "No public run on this board has that id.");
  return new Response(badge(board, row), {
    headers: { "content-type": "image/svg+xml; charset=utf-8", "cache-control": "public, max-age=300" },
  });
});
