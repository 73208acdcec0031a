import { Cause } from "@/lib/core/bundle";
import type { TaskNote } from "@/lib/site/store/catalog";
import { notesIn } from "@/lib/site/store/notes";
import { remembered } from "@/lib/site/store/remembered";
import type { RunView } from "./run";

export const LONGEST_NOTE = 4000;

/** What a run's owner says of one task and trial. `cause` corrects the computed one, which stays in the pack. */
export type Note = Pick<TaskNote, "track" | "task" | "trial" | "text" | "updatedAt"> & { cause: Cause | null };

const storedNotes = remembered(notesIn);

/** All of a run's notes, or those of the tasks with one id. They speak of tasks, so a hidden key hides them too. */
export async function notesOf({ id, scoring }: RunView, task?: string): Promise<Note[]> {
  if (!scoring?.canSeeTasks) return [];
  // Read for the whole run, since a read for each task would be one more query for every task that is opened.
  const notes = (await storedNotes(id, scoring.id)).filter((note) => note.task === (task ?? note.task));
  return notes.map(({ runId: _run, scoringId: _scoring, ...note }) => ({
    ...note,
    cause: Cause.safeParse(note.cause).data ?? null,
  }));
}

export function noteOn(notes: readonly Note[], row: { track: string; id: string; trial: number }): Note | undefined {
  return notes.find(({ track, task, trial }) => track === row.track && task === row.id && trial === row.trial);
}
