import { statfs } from "node:fs/promises";
import { dataFolder } from "./environment";
import { Refusal } from "./refusal";

/** Uploads leave this much free, so that the catalog can still record why a run failed, and people can still sign in. */
const RESERVE_BYTES = 16 * 2 ** 20;

export const isDiskFull = (error: unknown): boolean => /ENOSPC|EDQUOT|EFBIG|disk is full/.test(String(error));

export const noSpace = (): Refusal =>
  new Refusal(
    "no-space",
    "The server's disk is full, so nothing was stored. Tell the site's admin, and send it again.",
  );

export async function requireSpace(bytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(dataFolder());
  if (bavail * bsize < bytes + RESERVE_BYTES) throw noSpace();
}
