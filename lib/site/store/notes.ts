import { catalog, type TaskNote } from "./catalog";
import { followTasks, nameOfAddress, type PackedScoring, packedScorings } from "./follow-tasks";
import { lockRun } from "./lock-run";

// A note is stored under its task's address in one scoring, and follows the task into every other.
// One whose task is gone stays where it is and returns with the task.

/** A note from 0.1.0 does not name its scoring. It was written in the one that was current then. */
function scoringOfNote(note: TaskNote, newestFirst: readonly PackedScoring[]): PackedScoring | undefined {
  const named = newestFirst.find(({ id }) => id === note.scoringId);
  return named ?? newestFirst.find(({ createdAt }) => createdAt <= note.updatedAt) ?? newestFirst.at(-1);
}

/** Where notes meet at one task, every text is kept, the oldest first, with the newest correction of the cause. */
function merged(notes: readonly TaskNote[]): TaskNote[] {
  const byAddress = new Map<string, TaskNote>();
  for (const note of notes.toSorted((a, b) => Number(a.updatedAt) - Number(b.updatedAt))) {
    const older = byAddress.get(nameOfAddress(note));
    const text = [...new Set([older?.text, note.text])].filter(Boolean).join("\n\n");
    byAddress.set(nameOfAddress(note), { ...note, text, cause: note.cause ?? older?.cause ?? null });
  }
  return [...byAddress.values()];
}

/** Each note as it reads in a scoring, by the note as it is stored. Those whose task is not there are left out. */
async function placeNotes(
  notes: readonly TaskNote[],
  runId: string,
  scoringId: string,
): Promise<Map<TaskNote, TaskNote>> {
  const placed = new Map(notes.filter((note) => note.scoringId === scoringId).map((note) => [note, note]));
  const strays = notes.filter((note) => !placed.has(note));
  const scorings = strays.length ? await packedScorings(runId) : [];
  const target = scorings.find(({ id }) => id === scoringId);
  if (!target) return placed;
  for (const source of scorings) {
    const own = strays.filter((note) => scoringOfNote(note, scorings) === source);
    const addresses = own.length ? await followTasks(source, own, target) : [];
    for (const [at, note] of own.entries())
      if (addresses[at]) placed.set(note, { ...note, ...addresses[at], scoringId });
  }
  return placed;
}

/** A run's notes, at the addresses that their tasks have in one of its scorings. */
export async function notesIn(runId: string, scoringId: string): Promise<TaskNote[]> {
  const placed = await placeNotes(await catalog().taskNote.findMany({ where: { runId } }), runId, scoringId);
  return merged([...placed.values()]);
}

/** Stores a run's notes under their addresses in its current scoring, and returns that scoring's id. */
export async function carryNotes(runId: string): Promise<string | null> {
  for (;;) {
    const run = await catalog().run.findUnique({ where: { id: runId }, include: { notes: true } });
    if (!run?.currentId) return null;
    const { notes, currentId } = run;
    const placed = await placeNotes(notes, runId, currentId);
    if ([...placed].every(([stored, moved]) => stored === moved)) return currentId;
    const isDone = await catalog().$transaction(async (transaction) => {
      await lockRun(runId, transaction);
      // A note that was saved meanwhile starts it over.
      const stamps = (list: TaskNote[]): string =>
        list
          .map((note) => JSON.stringify(note))
          .sort()
          .join();
      if (stamps(await transaction.taskNote.findMany({ where: { runId } })) !== stamps(notes)) return false;
      await transaction.taskNote.deleteMany({ where: { runId } });
      await transaction.taskNote.createMany({ data: merged(notes.map((note) => placed.get(note) ?? note)) });
      return true;
    });
    if (isDone) return currentId;
  }
}

/** Saves a note on a task of the run's current scoring. One that says nothing is removed. */
export async function saveNote({ cause, text, ...place }: Omit<TaskNote, "updatedAt" | "scoringId">): Promise<void> {
  const scoringId = await carryNotes(place.runId);
  await catalog().$transaction(async (transaction) => {
    await lockRun(place.runId, transaction);
    await transaction.taskNote.deleteMany({ where: place });
    if (cause || text) await transaction.taskNote.create({ data: { ...place, scoringId, cause, text } });
  });
}
