import { isDeepStrictEqual } from "node:util";
import { Declared } from "@/lib/core/bundle";
import { catalog, Prisma } from "./catalog";
import { type Actor, type NewEvent, recordEvent } from "./events";
import { toJson } from "./json";
import { lockRun } from "./lock-run";
import { requeue } from "./queue";
import { removeRun } from "./remove-run";
import { releaseSuperseded } from "./superseded";

/** One thing to do to a run, with its record. */
export type Edit = { data: Prisma.RunUpdateManyMutationInput; event: NewEvent; rescore?: boolean };

/**
 * Makes all of the edits and their records, or none. `declared` is what the editor saw. If somebody has corrected the
 * run since, this returns false and changes nothing, so that their correction is not overwritten.
 */
export function editRun(
  actor: Actor,
  { id, declared }: { id: string; declared: Declared },
  edits: readonly Edit[],
): Promise<boolean> {
  return catalog().$transaction(async (transaction) => {
    await lockRun(id, transaction);
    const now = await transaction.run.findUnique({ where: { id } });
    if (!now || !isDeepStrictEqual(Declared.parse(now.declared), declared)) return false;
    // A scoring from 0.1.0 does not record its declared fields, and after a correction they could no longer be told.
    await transaction.scoring.updateMany({
      where: { id: now.currentId ?? "", declared: { equals: Prisma.DbNull } },
      data: { declared: toJson(declared) },
    });
    for (const { data, event, rescore } of edits) {
      await transaction.run.updateMany({ where: { id }, data });
      await recordEvent(actor, { ...event, runId: id }, transaction);
      if (data.withdrawnAt || data.takenDownAt) await releaseSuperseded(id, transaction);
      if (rescore) await requeue({ id }, transaction);
    }
    return true;
  });
}

/** The record comes first, so that no crash lets a run vanish without one. */
export async function deleteRun(actor: Actor, id: string, event: NewEvent): Promise<void> {
  // A hidden run's events are kept from the public only by its row, so they are made private before that row goes.
  if (await catalog().run.count({ where: { id, takenDownAt: { not: null } } }))
    await catalog().historyEvent.updateMany({
      where: { runId: id, kind: { not: "hidden" } },
      data: { isPublic: false },
    });
  await recordEvent(actor, { ...event, runId: id });
  await removeRun(id);
}
