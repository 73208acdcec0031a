import { catalog, type Prisma } from "./catalog";
import { type Actor, type NewEvent, recordEvent } from "./events";
import { requeue } from "./queue";
import { removeRun } from "./remove-run";

/** One thing to do to a run, with its record. */
export type Edit = { data: Prisma.RunUpdateManyMutationInput; event: NewEvent; rescore?: boolean };

/** All of the edits and their records, or none. */
export async function editRun(actor: Actor, id: string, edits: readonly Edit[]): Promise<void> {
  await catalog().$transaction(async (transaction) => {
    for (const { data, event, rescore } of edits) {
      await transaction.run.updateMany({ where: { id }, data });
      await recordEvent(actor, { ...event, runId: id }, transaction);
      if (rescore) await requeue({ id }, transaction);
    }
  });
}

/** The record comes first, so that no crash lets a run vanish without one. */
export async function deleteRun(actor: Actor, id: string, event: NewEvent): Promise<void> {
  // What an admin hid must not return to the history once no run is left to say so.
  if (await catalog().run.count({ where: { id, takenDownAt: { not: null } } }))
    await catalog().historyEvent.updateMany({
      where: { runId: id, kind: { not: "hidden" } },
      data: { isPublic: false },
    });
  await recordEvent(actor, { ...event, runId: id });
  await removeRun(id);
}
