import type { Viewer } from "@/lib/site/auth/access";
import type { Note } from "@/lib/site/queries/notes";
import { requireOwnRun } from "@/lib/site/queries/run";
import { taskDetail } from "@/lib/site/queries/step";
import { saveNote } from "@/lib/site/store/notes";

/** Keeps an owner's note on one of the run's tasks. A note with no text and no cause is removed. */
export async function writeNote(viewer: Viewer, runId: string, note: Omit<Note, "updatedAt">): Promise<void> {
  await taskDetail(await requireOwnRun(viewer, runId), note);
  await saveNote({ runId, ...note });
}
