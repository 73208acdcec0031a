import { describeBytes } from "@/lib/local/files";
import { ownStorageCap, siteStorageCap, storageOf } from "@/lib/site/store/storage";

/** `usage` is in words, such as "12 MB of 50 GB". `ownCap` is in GB, and absent for a user who has the site's. */
export type StorageView = { usage: string; ownCap?: number };

export async function storageView(userId: string): Promise<StorageView> {
  const [{ used, cap }, ownCap] = await Promise.all([storageOf(userId), ownStorageCap(userId).get()]);
  return { usage: `${describeBytes(used)}${cap === null ? "" : ` of ${describeBytes(cap)}`}`, ownCap };
}

/** In GB. */
export const usualStorageCap = (): Promise<number> => siteStorageCap.get();
