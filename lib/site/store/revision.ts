import { selectTexts } from "./catalog";

/**
 * A mark that changes whenever any process commits something that a page may show. The catalog's own triggers set it,
 * so no writer can forget to. The migration "revision" lists the tables that count.
 */
export async function catalogRevision(): Promise<string> {
  const [mark] = await selectTexts`SELECT "mark" FROM "_revision"`;
  if (!mark) throw new Error("The catalog gave no revision.");
  return mark;
}

/** A track's board or, with no track, all of a benchmark's: as the public sees it, or a user with their private runs. */
export type BoardScope = { benchmark: string | null; track?: string; userId?: string };

/**
 * A mark that changes with any run that is or was on these boards, and with any key or definition. It does not cover
 * users, notes or settings. The migration "board-revisions" has the triggers that set it.
 */
export async function boardRevision({ benchmark, track, userId = "" }: BoardScope): Promise<string> {
  const board = (benchmark ?? "") + (track === undefined ? "" : `/${track}`);
  const marks = await selectTexts`SELECT "mark" FROM "_board_revision"
    WHERE "board" IN ('*', ${board}) AND "ownerId" IN ('', ${userId}) ORDER BY "board", "ownerId"`;
  return marks.join();
}
