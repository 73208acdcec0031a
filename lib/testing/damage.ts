import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BlobKind } from "@/lib/site/store/blob-store";
import { blobFile, putBlob } from "@/lib/site/store/blobs";
import { folderWith } from "./files";

export async function alterBlob(kind: BlobKind, id: string, alter: (bytes: Buffer) => Buffer) {
  const altered = alter(readFileSync(await blobFile(kind, id)));
  await putBlob(kind, id, join(folderWith({ altered }), "altered"));
}

/** Cuts a stored file near its middle, at a line end if it has one, so that what is left may still parse. */
export const cutBlob = (kind: BlobKind, id: string) =>
  alterBlob(kind, id, (bytes) =>
    bytes.subarray(0, bytes.indexOf("\n", bytes.length / 2 - 100) + 1 || bytes.length / 2),
  );
