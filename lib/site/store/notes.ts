import { catalog, type TaskNote } from "./catalog";

/** A note belongs to the run and not to a scoring, so it outlasts re-scoring. One that says nothing is removed. */
export async function saveNote({ cause, text, ...place }: Omit<TaskNote, "updatedAt">): Promise<void> {
  if (!cause && !text) await catalog().taskNote.deleteMany({ where: place });
  else {
    await catalog().taskNote.upsert({
      where: { runId_track_task_trial: place },
      create: { ...place, cause, text },
      update: { cause, text },
    });
  }
}
