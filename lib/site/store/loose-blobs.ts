import { BlobKind, type BlobName } from "./blob-store";
import { removeBlob } from "./blobs";
import { catalog } from "./catalog";

/** Longer than any commit or restore takes to follow the blobs that it has put. */
const SETTLED_MS = 6 * 3_600_000;

const OWNERS: Record<BlobKind, (where: { id: string }) => Promise<number>> = {
  originals: (where) => catalog().upload.count({ where }),
  keys: (where) => catalog().keyVersion.count({ where }),
  packs: (where) => catalog().scoring.count({ where }),
  indexes: (where) => catalog().scoring.count({ where }),
};

export const isOwned = async ([kind, id]: BlobName): Promise<boolean> => (await OWNERS[kind]({ id })) > 0;

/** Asks the catalog first, since a commit may have gone through although its reply was lost. */
export async function discardUnowned(blobs: BlobName[]): Promise<void> {
  for (const blob of blobs) if (!(await isOwned(blob))) await removeBlob(...blob);
}

/**
 * Removes the blobs that a crash left without an owner. It goes by the catalog's own notes and never lists the store,
 * so a site that is started on an empty or wrong catalog deletes nothing.
 */
export async function sweepBlobs(before = new Date(Date.now() - SETTLED_MS)): Promise<void> {
  for (const note of await catalog().looseBlob.findMany({ where: { at: { lt: before } } })) {
    await discardUnowned([[BlobKind.parse(note.kind), note.blobId]]);
    await catalog().looseBlob.deleteMany({ where: note });
  }
}
