import { type Actor, type NewAct, recordAct } from "./acts";
import { catalog, type Prisma } from "./catalog";
import { requeue } from "./queue";
import { removeRun } from "./remove-run";

/** One thing to do to a run, with its record. */
export type Edit = { data: Prisma.RunUpdateManyMutationInput; act: NewAct; rescore?: boolean };

/** All of the edits and their records, or none. */
export async function editRun(actor: Actor, id: string, edits: readonly Edit[]): Promise<void> {
  await catalog().$transaction(async (transaction) => {
    for (const { data, act, rescore } of edits) {
      await transaction.run.updateMany({ where: { id }, data });
      await recordAct(actor, { ...act, runId: id }, transaction);
      if (rescore) await requeue({ id }, transaction);
    }
  });
}

/** The record comes first, so that no crash lets a run vanish without one. */
export async function deleteRun(actor: Actor, id: string, act: NewAct): Promise<void> {
  // What an admin hid must not return to the history once no run is left to say so.
  if (await catalog().run.count({ where: { id, hiddenAt: { not: null } } }))
    await catalog().act.updateMany({ where: { runId: id, kind: { not: "hidden" } }, data: { isPublic: false } });
  await recordAct(actor, { ...act, runId: id });
  await removeRun(id);
}
