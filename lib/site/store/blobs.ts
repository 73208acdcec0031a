import type { BlobKind, BlobName, BlobStore } from "./blob-store";
import { catalog, type Prisma } from "./catalog";
import { folderBlobs } from "./engines/folder-blobs";
import { environment } from "./environment";

const store = async (): Promise<BlobStore> =>
  environment().S3_BUCKET ? (await import("./engines/s3-blobs")).s3Blobs : folderBlobs;

/** Notes blobs that a crash in the next moments could leave without an owner. */
export async function markLoose(blobs: BlobName[], client: Prisma.TransactionClient = catalog()): Promise<void> {
  for (const [kind, blobId] of blobs) {
    const where = { kind_blobId: { kind, blobId } };
    await client.looseBlob.upsert({ where, create: { kind, blobId }, update: { at: new Date() } });
  }
}

/** Takes over a finished scratch file. Once this returns, the blob survives a power cut. Not for use in a transaction. */
export async function putBlob(kind: BlobKind, id: string, scratchFile: string): Promise<void> {
  await markLoose([[kind, id]]);
  await (await store()).put(kind, id, scratchFile);
}

/** A path on this machine at which the blob can be read. Open it soon: it may be a cached copy. */
export const blobFile = async (kind: BlobKind, id: string): Promise<string> => (await store()).file(kind, id);

/** The blob as the store itself holds it, whatever this machine has cached. Null if it is lost. */
export async function freshBlobFile(kind: BlobKind, id: string): Promise<string | null> {
  return (await hasBlob(kind, id)) ? (await store()).freshFile(kind, id) : null;
}

export const hasBlob = async (kind: BlobKind, id: string): Promise<boolean> => (await store()).has(kind, id);

export const removeBlob = async (kind: BlobKind, id: string): Promise<void> => (await store()).remove(kind, id);
