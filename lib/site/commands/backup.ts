import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createTarPacker, type TarPackController } from "modern-tar";
import { InputError } from "@/lib/core/bundle";
import type { BlobName } from "@/lib/site/store/blob-store";
import { blobFile, hasBlob } from "@/lib/site/store/blobs";
import { copyCatalogTo, withCopy } from "@/lib/site/store/catalog-copy";
import { moveDurably } from "@/lib/site/store/engines/folder-blobs";
import { isOwned } from "@/lib/site/store/loose-blobs";
import { withScratch } from "@/lib/site/store/scratch";

// A backup is a tar of the catalog, the blobs that it names, and last of all their hashes. Indexes are rebuilt.
export const CATALOG = "catalog.db";
export const HASHES = "sha256.json";

/** `missing` names the blobs that the site itself has lost. */
export type Backup = { runs: number; bytes: number; missing: string[] };

export function blobsNamedBy(catalogCopy: string): Promise<BlobName[]> {
  const sql = `SELECT 'originals', id FROM Upload UNION ALL SELECT 'keys', id FROM KeyVersion UNION ALL SELECT 'packs', id FROM Scoring`;
  return withCopy(catalogCopy, (copy) => copy.prepare<[], BlobName>(sql).raw().all());
}

/** Returns the file's hash. */
async function addFile(tar: TarPackController, name: string, location: string): Promise<string> {
  const hash = createHash("sha256");
  const entry = tar.add({ name, size: (await stat(location)).size, mode: 0o600 });
  await pipeline(
    createReadStream(location, { highWaterMark: 1 << 20 }).on("data", (chunk) => hash.update(chunk)),
    Writable.fromWeb(entry),
  );
  return hash.digest("hex");
}

/** Null if a run was deleted meanwhile, so that the copy of the catalog names blobs that are gone. */
async function fill(tar: TarPackController, scratch: string): Promise<Omit<Backup, "bytes"> | null> {
  const copy = join(scratch, CATALOG);
  await copyCatalogTo(copy);
  const hashes: Record<string, string> = { [CATALOG]: await addFile(tar, CATALOG, copy) };
  const missing: string[] = [];
  for (const blob of await blobsNamedBy(copy)) {
    const name = blob.join("/");
    if (await hasBlob(...blob)) hashes[name] = await addFile(tar, name, await blobFile(...blob));
    else if (await isOwned(blob)) missing.push(name);
    else return null;
  }
  await writeFile(join(scratch, HASHES), JSON.stringify(hashes));
  await addFile(tar, HASHES, join(scratch, HASHES));
  const runs = await withCopy(copy, (db) => db.prepare<[], number>("SELECT count(*) FROM Run").pluck().get());
  return { runs: runs ?? 0, missing };
}

/** Writes the site as it stood at one moment. An older file of that name is replaced only by a whole backup. */
export async function backUp(file: string): Promise<Backup> {
  const draft = `${file}.${process.pid}.partial`;
  try {
    for (;;) {
      const { readable, controller: tar } = createTarPacker();
      const [filled] = await Promise.all([
        withScratch((scratch) => fill(tar, scratch)).finally(() => tar.finalize()),
        pipeline(readable, createWriteStream(draft, { mode: 0o600 })).catch((cause: NodeJS.ErrnoException) => {
          const remedy = "Check that its folder exists and has room.";
          throw new InputError({ file }, `this cannot be written (${cause.code}).`, remedy, { cause });
        }),
      ]);
      if (!filled) continue;
      await moveDurably(draft, file);
      return { ...filled, bytes: (await stat(file)).size };
    }
  } finally {
    await rm(draft, { force: true });
  }
}
