import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Declared } from "@/lib/core/bundle";
import { announceWork } from "./announce";
import { putBlob } from "./blobs";
import { catalog, type Prisma } from "./catalog";
import { expectingKey } from "./expected-key";
import { newId } from "./ids";
import { repairBlob, retryAfterRepair } from "./intact-blobs";
import { toJson } from "./json";
import { discardUnowned } from "./loose-blobs";
import { requeue } from "./queue";
import { type Incoming, receive } from "./receive";
import { withScratch } from "./scratch";
import { requireRoom } from "./storage";

export type NewUpload = { ownerId: string; filename: string; body: Incoming; declared: Declared; publish: boolean };

const ownedBy = (ownerId: string): Prisma.UploadWhereInput => ({ runs: { some: { ownerId } } });

/** A file that is sent again replaces any stored copy of it that the site has lost or damaged. */
async function repairOriginals(ownerId: string, sent: { location: string; sha256: string }): Promise<void> {
  for (const { id } of await catalog().upload.findMany({ where: { ...ownedBy(ownerId), sha256: sent.sha256 } }))
    if (await repairBlob(["originals", id], sent)) await retryAfterRepair({ uploadId: id });
}

/** Stores an original and queues its run. Both are durable when this returns the run's id. */
export async function acceptUpload({ ownerId, filename, body, declared, publish }: NewUpload): Promise<string> {
  // A file as long as one that is stored may be that one again, which needs no room.
  if (body.length && !(await catalog().upload.count({ where: { ...ownedBy(ownerId), bytes: body.length } })))
    await requireRoom(ownerId, body.length);
  return withScratch(async (scratch) => {
    const arriving = { ...body, bytes: expectingKey(body.bytes, declared.benchmark) };
    const { location, bytes, sha256 } = await receive(arriving, join(scratch, "original"));
    await repairOriginals(ownerId, { location, sha256 });
    const fields = Object.entries(declared).filter(([, value]) => value !== undefined && value !== false);
    const fingerprint = createHash("sha256")
      .update(JSON.stringify([ownerId, sha256, fields.sort()]))
      .digest("hex");
    const repeated = await repeatedRun(fingerprint, publish);
    if (repeated) return repeated;
    await requireRoom(ownerId, bytes);

    const upload = { id: newId(), filename, bytes, sha256, fingerprint };
    const run = { id: newId(), ownerId, declared: toJson(declared), publishedAt: publish ? new Date() : null };
    await putBlob("originals", upload.id, location);
    try {
      await catalog().upload.create({ data: { ...upload, runs: { create: run } } });
    } catch (error) {
      await discardUnowned([["originals", upload.id]]);
      // The same upload, sent twice at once, may have got in first.
      const winner = await repeatedRun(fingerprint, publish);
      if (winner) return winner;
      throw error;
    }
    announceWork();
    return run.id;
  });
}

/** Sending the same again makes no second run, but does retry one that failed, and publish if asked to. */
async function repeatedRun(fingerprint: string, publish: boolean): Promise<string | null> {
  const same = { upload: { fingerprint } };
  const run = await catalog().run.findFirst({ where: same, orderBy: { createdAt: "asc" } });
  if (!run) return null;
  await requeue({ ...same, status: "failed" });
  if (publish)
    await catalog().run.updateMany({ where: { ...same, publishedAt: null }, data: { publishedAt: new Date() } });
  return run.id;
}
