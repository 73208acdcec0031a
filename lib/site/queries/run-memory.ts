import { memoryUploadOf } from "@/lib/site/store/run-memory";
import type { RunView } from "./run";

export type AddedMemory = { filename: string; bytes: number; createdAt: Date };

/** The memory store that was added to a run, for those who manage it. */
export async function addedMemory(run: RunView): Promise<AddedMemory | null> {
  const upload = run.canManage ? await memoryUploadOf(run) : null;
  return upload && { filename: upload.filename, bytes: Number(upload.bytes), createdAt: upload.createdAt };
}
