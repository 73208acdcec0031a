import type { BlobName } from "./blob-store";
import { markLoose } from "./blobs";
import { catalog } from "./catalog";
import { discardUnowned } from "./loose-blobs";
import { closePackInOthers } from "./pack-readers";
import { closePack } from "./packs";
import { releaseSuperseded } from "./superseded";

/** Deletes a run with its scorings, packs, indexes and memory store, and its original unless a sibling needs it. */
export async function removeRun(id: string): Promise<void> {
  const blobs = await catalog().$transaction(async (transaction): Promise<BlobName[]> => {
    // Writing first stops work under way from adding a scoring that the list below would miss.
    const { count } = await transaction.run.updateMany({ where: { id }, data: { lease: { increment: 1 } } });
    if (!count) return [];
    await releaseSuperseded(id, transaction);
    const { uploadId, memoryUploadId, scorings } = await transaction.run.delete({
      where: { id },
      select: { uploadId: true, memoryUploadId: true, scorings: { select: { id: true } } },
    });
    const originals = memoryUploadId ? [uploadId, memoryUploadId] : [uploadId];
    await transaction.upload.deleteMany({ where: { id: { in: originals }, runs: { none: {} } } });
    // The fingerprint is voided, so that the same file sent again makes a new run and is not taken for a sibling's
    // repeat.
    await transaction.upload.updateMany({ where: { id: uploadId }, data: { fingerprint: uploadId } });
    await transaction.run.updateMany({ where: { baselineRunId: id }, data: { baselineRunId: null } });
    const loose: BlobName[] = [
      ...originals.map((original): BlobName => ["originals", original]),
      ...scorings.flatMap((scoring): BlobName[] => [
        ["packs", scoring.id],
        ["indexes", scoring.id],
      ]),
    ];
    await markLoose(loose, transaction);
    return loose;
  });
  for (const [kind, blobId] of blobs) {
    if (kind !== "packs") continue;
    closePack(blobId);
    await closePackInOthers(blobId);
  }
  await discardUnowned(blobs);
}
