import type { NotedRow, Pack } from "@/lib/local/pack";
import { notesOf } from "./notes";
import { packOf } from "./pack";
import type { RunView } from "./run";

/** A run's pack, and its owner's notes with the rows that they are on. */
export async function notedPackOf(run: RunView): Promise<{ pack: Pack; notes: NotedRow[] }> {
  const [pack, written] = await Promise.all([packOf(run), notesOf(run)]);
  const notes = written.flatMap(({ track, task, trial, cause, text }) => {
    const row = pack.rowsWithId(task).find((row) => row.track === track && row.trial === trial);
    return row ? { row, cause, text } : [];
  });
  return { pack, notes };
}
