import { z } from "zod";

/** Each kind of blob is named by the id of the catalog row that owns it. */
export const BlobKind = z.enum(["originals", "keys", "packs", "indexes"]);
export type BlobKind = z.infer<typeof BlobKind>;
export type BlobName = readonly [kind: BlobKind, id: string];

export type BlobStore = {
  put(kind: BlobKind, id: string, scratchFile: string): Promise<void>;
  file(kind: BlobKind, id: string): Promise<string>;
  /** As `file`, but never a cached copy. */
  freshFile(kind: BlobKind, id: string): Promise<string>;
  has(kind: BlobKind, id: string): Promise<boolean>;
  remove(kind: BlobKind, id: string): Promise<void>;
};
