import type { BlobKind, BlobName } from "./blob-store";
import { withCopy } from "./catalog-copy";

export type StoredFile = {
  blob: BlobName;
  /** Its path in the data folder, the bucket and a backup. */
  name: string;
  /** Null for a pack from 0.1.0 that has not been checked yet. */
  sha256: string | null;
  /** A pack that is known to be lost and could not be rebuilt. */
  isBeyondRepair: boolean;
};

type Row = { kind: BlobKind; id: string; sha256: string | null; isBeyondRepair: number };

const FILES = `
  SELECT 'originals' AS kind, id, sha256, 0 AS isBeyondRepair FROM Upload
  UNION ALL SELECT 'keys', id, sha256, 0 FROM KeyVersion
  UNION ALL SELECT 'packs', id, packSha256, packFault IS NOT NULL FROM Scoring WHERE packId IS NULL`;

/** Every original, key and pack that a copy of the catalog names. Packs come last, since they are made from the others. */
export async function storedFilesIn(catalogCopy: string): Promise<StoredFile[]> {
  const rows = await withCopy(catalogCopy, (copy) => copy.prepare<[], Row>(FILES).all());
  return rows.map(({ kind, id, sha256, isBeyondRepair }) => ({
    blob: [kind, id],
    name: `${kind}/${id}`,
    sha256,
    isBeyondRepair: isBeyondRepair === 1,
  }));
}
