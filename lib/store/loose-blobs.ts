import { type BlobKind, removeBlob } from "./blobs";
import { catalog, type Prisma } from "./catalog";

export type BlobName = readonly [kind: BlobKind, id: string];

const OWNERS: Record<BlobKind, (where: { id: string }) => Promise<number>> = {
  originals: (where) => catalog().upload.count({ where }),
  keys: (where) => catalog().keyVersion.count({ where }),
  packs: (where) => catalog().scoring.count({ where }),
  indexes: (where) => catalog().scoring.count({ where }),
};

/** Notes blobs that a crash in the next moments could leave without an owner. */
export async function markLoose(blobs: BlobName[], client: Prisma.TransactionClient = catalog()): Promise<void> {
  for (const [kind, blobId] of blobs) {
    const where = { kind_blobId: { kind, blobId } };
    await client.looseBlob.upsert({ where, create: { kind, blobId }, update: { at: new Date() } });
  }
}

/** Asks the catalog first, since a commit may have gone through although its reply was lost. */
export async function discardUnowned(blobs: BlobName[]): Promise<void> {
  for (const [kind, id] of blobs) if (!(await OWNERS[kind]({ id }))) await removeBlob(kind, id);
}
