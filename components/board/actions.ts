"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { paths } from "@/components/ui/paths";
import { type Outcome, perform } from "@/lib/site/http/action";
import { requireBoard } from "@/lib/site/queries/board";
import { takeSnapshot } from "@/lib/site/queries/board-snapshots";
import { BoardView } from "./address";

const Fields = BoardView.extend({ benchmark: z.string(), track: z.string() });

export async function openPermanentLink(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(Fields, form, async (viewer, { benchmark, track, ...view }) => {
    await requireBoard(viewer, { benchmark, track }, {});
    redirect(paths.board(benchmark, track, { ...view, at: await takeSnapshot(benchmark, track) }));
  });
}
