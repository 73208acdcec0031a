import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createTarPacker, type TarPackController } from "modern-tar";
import { InputError } from "@/lib/core/bundle";
import { freshBlobFile } from "@/lib/site/store/blobs";
import { copyCatalogTo, withCopy } from "@/lib/site/store/catalog-copy";
import { moveDurably } from "@/lib/site/store/engines/folder-blobs";
import { isOwned } from "@/lib/site/store/loose-blobs";
import { withScratch } from "@/lib/site/store/scratch";
import { storedFilesIn } from "@/lib/site/store/stored-files";
import { withDraftBeside } from "./backup-draft";

// A backup is a tar of the catalog, the blobs that it names, and last of all their hashes. Indexes are rebuilt.
export const CATALOG = "catalog.db";
export const HASHES = "sha256.json";

type Backup = {
  /** Where it was written. */
  file: string;
  runs: number;
  bytes: number;
  /** The blobs that the site itself has lost or damaged. */
  faulty: string[];
};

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

/** A run was deleted meanwhile, so the copy of the catalog names blobs that are gone. */
class Outdated extends Error {}

async function fill(tar: TarPackController, scratch: string): Promise<Pick<Backup, "runs" | "faulty">> {
  const copy = join(scratch, CATALOG);
  await copyCatalogTo(copy);
  const hashes: Record<string, string> = { [CATALOG]: await addFile(tar, CATALOG, copy) };
  const faulty: string[] = [];
  for (const { blob, name, sha256, isBeyondRepair } of await storedFilesIn(copy)) {
    try {
      const location = await freshBlobFile(...blob);
      if (location) hashes[name] = await addFile(tar, name, location);
      if (location && hashes[name] === (sha256 ?? hashes[name])) continue;
      if (!isBeyondRepair) faulty.push(name);
    } catch (error) {
      if (await isOwned(blob)) throw error;
    }
    if (!(await isOwned(blob))) throw new Outdated();
  }
  await writeFile(join(scratch, HASHES), JSON.stringify(hashes));
  await addFile(tar, HASHES, join(scratch, HASHES));
  tar.finalize();
  const runs = await withCopy(copy, (db) => db.prepare<[], number>("SELECT count(*) FROM Run").pluck().get());
  return { runs: runs ?? 0, faulty };
}

async function writeArchive(draft: string): Promise<Pick<Backup, "runs" | "faulty">> {
  const { readable, controller } = createTarPacker();
  const filling = withScratch((scratch) => fill(controller, scratch));
  filling.catch((error: unknown) => controller.error(error));
  try {
    await pipeline(readable, createWriteStream(draft, { mode: 0o600 }));
    return await filling;
  } catch (error) {
    const [filled] = await Promise.allSettled([filling]);
    if (filled.status === "rejected" && filled.reason instanceof Outdated) return writeArchive(draft);
    throw error;
  }
}

/**
 * Writes the site as it stood at one moment. An older file of that name may hold the only good copy of a blob that is
 * now faulty, so a backup with such a blob goes beside it, as `FILE.incomplete`.
 */
export async function backUp(wanted: string): Promise<Backup> {
  // Otherwise this would show only at the last step, once the whole backup had been written.
  if (statSync(wanted, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError({ file: wanted }, "this is a folder.", "Name a file, such as memboard.tar.");
  return withDraftBeside(wanted, async (draft) => {
    const { runs, faulty } = await writeArchive(draft).catch((cause: NodeJS.ErrnoException) => {
      if (cause.path !== draft && cause.syscall !== "write") throw cause;
      const remedy = "Check that its folder exists and has room.";
      throw new InputError({ file: wanted }, `this cannot be written (${cause.code}).`, remedy, { cause });
    });
    const file = faulty.length && existsSync(wanted) ? `${wanted}.incomplete` : wanted;
    await moveDurably(draft, file);
    return { file, runs, faulty, bytes: (await stat(file)).size };
  });
}
