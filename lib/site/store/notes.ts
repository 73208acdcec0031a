import { catalog, type TaskNote } from "./catalog";

/** Saves a note on a task of the run's current scoring. One that says nothing is removed. */
export async function saveNote({ cause, text, ...place }: Omit<TaskNote, "updatedAt" | "scoringId">): Promise<void> {
  if (!cause && !text) {
    await catalog().taskNote.deleteMany({ where: place });
    return;
  }
  const { currentId: scoringId } = await catalog().run.findUniqueOrThrow({ where: { id: place.runId } });
  await catalog().taskNote.upsert({
    where: { runId_track_task_trial: place },
    create: { ...place, scoringId, cause, text },
    update: { scoringId, cause, text },
  });
}
