import { open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { dataFolder } from "./environment";

/** Each kind of blob is named by the id of the catalog row that owns it. */
export type BlobKind = "originals" | "keys" | "packs" | "indexes";

async function flush(location: string): Promise<void> {
  const handle = await open(location, "r");
  await handle.sync().finally(() => handle.close());
}

const locationOf = (kind: BlobKind, id: string): string => join(dataFolder(kind), id);

/** Takes over a finished scratch file. Once this returns, the blob survives a power cut. */
export async function putBlob(kind: BlobKind, id: string, scratchFile: string): Promise<void> {
  const location = locationOf(kind, id);
  await flush(scratchFile);
  await rename(scratchFile, location);
  if (process.platform !== "win32") await flush(dirname(location));
}

/** A path on this machine at which the blob can be read. */
export async function blobFile(kind: BlobKind, id: string): Promise<string> {
  return locationOf(kind, id);
}

export async function removeBlob(kind: BlobKind, id: string): Promise<void> {
  await rm(locationOf(kind, id), { force: true });
}
