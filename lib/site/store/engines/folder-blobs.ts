import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { BlobKind, BlobStore } from "../blob-store";
import { dataFolder } from "../environment";

async function flush(location: string, flags: string): Promise<void> {
  const handle = await open(location, flags);
  await handle.sync().finally(() => handle.close());
}

/** Renames a file so that, even after a power cut, its new name holds all of it. */
export async function moveDurably(from: string, to: string): Promise<void> {
  await flush(from, "r+");
  await rename(from, to);
  if (process.platform !== "win32") await flush(dirname(to), "r");
}

/** Deletes a file and frees its space at once, though another process may hold it open. A hard link to it stays whole. */
export async function erase(location: string): Promise<void> {
  const handle = await open(location, "r+").catch(() => null);
  try {
    // Windows keeps the name of a file that SQLite has open, so there it is left empty.
    const namesKept = await rm(location, { force: true }).then(
      () => 0,
      (error: NodeJS.ErrnoException) => (error.code === "EBUSY" ? 1 : Promise.reject(error)),
    );
    if ((await handle?.stat())?.nlink === namesKept) await handle?.truncate();
  } finally {
    await handle?.close();
  }
}

const locationOf = (kind: BlobKind, id: string): string => join(dataFolder(kind), id);

export const folderBlobs: BlobStore = {
  put: (kind, id, scratchFile) => moveDurably(scratchFile, locationOf(kind, id)),
  file: async (kind, id) => locationOf(kind, id),
  freshFile: async (kind, id) => locationOf(kind, id),
  has: async (kind, id) => existsSync(locationOf(kind, id)),
  remove: (kind, id) => erase(locationOf(kind, id)),
};
