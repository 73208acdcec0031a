import { statfs } from "node:fs/promises";
import { dataFolder } from "./environment";
import { Refusal } from "./refusal";

/** Uploads leave this much free, so that the catalog can still record why a run failed, and people can still sign in. */
const RESERVE_BYTES = 16 * 2 ** 20;

export const noSpace = (): Refusal =>
  new Refusal(
    "no-space",
    "The server's disk is full, so nothing was stored. Tell the site's admin, and send it again.",
  );

/** For work in the background: it fails as a full disk would, so that the fault is the site's and the job is tried again. */
export const keepReserve = (bytes: number): Promise<void> =>
  requireSpace(bytes).catch((cause: unknown) => {
    throw Object.assign(new Error("ENOSPC: the disk is full, but for its reserve", { cause }), { syscall: "write" });
  });

export async function requireSpace(bytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(dataFolder());
  if (bavail * bsize < bytes + RESERVE_BYTES) throw noSpace();
}
