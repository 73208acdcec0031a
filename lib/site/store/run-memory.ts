import { join } from "node:path";
import { markLoose, putBlob } from "./blobs";
import { catalog, type Upload } from "./catalog";
import { type Actor, type NewEvent, recordEvent } from "./events";
import { newId } from "./ids";
import { repairBlob, retryAfterRepair } from "./intact-blobs";
import { discardUnowned } from "./loose-blobs";
import { requeue } from "./queue";
import { type Incoming, receive } from "./receive";
import { withScratch } from "./scratch";
import { requireRoom } from "./storage";

// A memory store that is added to a run is an original like any other, so backups and sweeps need not know of it.

export type NewMemory = { filename: string; body: Incoming };
type Change = { actor: Actor; runId: string; event: NewEvent };

export async function memoryUploadOf({
  memoryUploadId: id,
}: {
  memoryUploadId: string | null;
}): Promise<Upload | null> {
  return id === null ? null : catalog().upload.findUnique({ where: { id } });
}

/** Stores it in place of any earlier one, and queues the run. The same file again only repairs a damaged copy. */
export function putMemory(change: Change, { filename, body }: NewMemory): Promise<void> {
  return withScratch(async (scratch) => {
    const { location, bytes, sha256 } = await receive(body, join(scratch, "memory"));
    const run = await catalog().run.findUnique({ where: { id: change.runId } });
    const held = run && (await memoryUploadOf(run));
    if (held?.sha256 === sha256 && held.filename === filename) {
      if (await repairBlob(["originals", held.id], { location, sha256 })) await retryAfterRepair({ id: change.runId });
      return;
    }
    if (run) await requireRoom(run.ownerId, bytes - Number(held?.bytes ?? 0));
    const id = newId();
    await putBlob("originals", id, location);
    try {
      await swapMemory(change, { id, filename, bytes, sha256, fingerprint: id });
    } finally {
      await discardUnowned([["originals", id]]);
    }
  });
}

export const removeMemory = (change: Change): Promise<void> => swapMemory(change, null);

async function swapMemory(
  { actor, runId: id, event }: Change,
  next: (Omit<Upload, "bytes" | "createdAt"> & { bytes: number }) | null,
): Promise<void> {
  const old = await catalog().$transaction(async (transaction) => {
    // Writing first makes two changes at once take turns. A run that was deleted meanwhile is left alone.
    if (!(await requeue({ id }, transaction))) return null;
    const { memoryUploadId: old } = await transaction.run.findUniqueOrThrow({ where: { id } });
    if (next) await transaction.upload.create({ data: next });
    await transaction.run.update({ where: { id }, data: { memoryUploadId: next?.id ?? null } });
    await recordEvent(actor, { ...event, runId: id }, transaction);
    if (old) {
      await transaction.upload.delete({ where: { id: old } });
      await markLoose([["originals", old]], transaction);
    }
    return old;
  });
  if (old) await discardUnowned([["originals", old]]);
}
