import { csv } from "@/components/board/export/csv";
import { latex, markdown } from "@/components/board/export/markup";
import { textTables } from "@/components/board/export/table";
import { narrowed } from "@/lib/core/boards";
import { ExportQuery } from "@/lib/site/api/boards";
import { queryOf, route } from "@/lib/site/http/route";
import { type BoardAddress, requireBoard, type SiteBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";

type Format = { type: string; write(board: SiteBoard, hide?: string): string };

const FORMATS = {
  csv: { type: "text/csv", write: csv },
  json: { type: "application/json", write: (board) => JSON.stringify(boardReply(board), null, 2) },
  md: { type: "text/markdown", write: (board, hide) => markdown(textTables(board, hide)) },
  tex: { type: "application/x-tex", write: (board, hide) => latex(textTables(board, hide)) },
} satisfies Record<string, Format>;

export const GET = route<BoardAddress>(async ({ request, viewer, params }) => {
  const { format, hide, ...query } = queryOf(ExportQuery, request);
  const board = narrowed(await requireBoard(viewer, params, query), query);
  const name = [board.benchmark.id, board.track.id, board.metric.id, board.ability, board.snapshot?.id]
    .filter(Boolean)
    .join("-")
    .replace(/[^\w.-]+/g, "_");
  const { type, write }: Format = FORMATS[format];
  return new Response(write(board, hide), {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name}.${format}"`,
    },
  });
});
