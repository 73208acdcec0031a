import { createHash } from "node:crypto";
import { copyFile, open } from "node:fs/promises";
import { join } from "node:path";
import type { BlobName } from "./blob-store";
import { blobFile, freshBlobFile, hasBlob, putBlob } from "./blobs";
import { catalog, type Prisma } from "./catalog";
import { Failure, requeue } from "./queue";
import { Refusal } from "./refusal";
import { withScratch } from "./scratch";

/** A stored file is lost, or differs from what was stored. That is the site's fault, and never a run's. */
export class DamagedFile extends Refusal {
  constructor(message: string) {
    super("unavailable", message);
  }
}

/** With one buffer throughout: a stream's would pile up by tens of megabytes before they were freed. */
export async function sha256Of(location: string): Promise<string> {
  const hash = createHash("sha256");
  const buffer = Buffer.allocUnsafe(1 << 20);
  const file = await open(location);
  try {
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer))
      hash.update(buffer.subarray(0, read.bytesRead));
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

/** Where to read a blob that has the hash that the catalog recorded. Null if it is lost or damaged. */
export async function intactFile(blob: BlobName, sha256: string): Promise<string | null> {
  if (!(await hasBlob(...blob))) return null;
  const location = await blobFile(...blob);
  if ((await sha256Of(location)) === sha256) return location;
  // It may be only this machine's cached copy that is damaged.
  const fresh = await freshBlobFile(...blob);
  return fresh && (await sha256Of(fresh)) === sha256 ? fresh : null;
}

/** Replaces a lost or damaged blob with a copy of a file that has its hash. False if it needed no repair. */
export async function repairBlob(blob: BlobName, good: { location: string; sha256: string }): Promise<boolean> {
  const stored = await freshBlobFile(...blob);
  if (stored && (await sha256Of(stored)) === good.sha256) return false;
  await withScratch(async (scratch) => {
    await copyFile(good.location, join(scratch, "copy"));
    await putBlob(...blob, join(scratch, "copy"));
  });
  return true;
}

/** After a repair, tries again whatever the site failed to do for these runs. Returns how many are scored again. */
export async function retryAfterRepair(runs: Prisma.RunWhereInput): Promise<number> {
  await catalog().scoring.updateMany({ where: { run: runs, packFault: { not: null } }, data: { packFault: null } });
  const failed = await catalog().run.findMany({ where: { AND: [runs, { status: "failed" }] } });
  const blameless = failed.filter(({ failure }) => Failure.safeParse(failure).data?.serverFault);
  for (const { id } of blameless) await requeue({ id });
  return blameless.length;
}
