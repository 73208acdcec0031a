import { stat } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "@/lib/core/bundle";
import { describeBytes } from "@/lib/local/files";
import { catalog } from "./catalog";
import { Refusal } from "./refusal";
import { type Setting, setting } from "./settings";

const GB = 2 ** 30;
export const StorageCap = z.coerce.number().min(0).max(1_000_000);

/** In GB, for every user who has no cap of their own. */
export const siteStorageCap: Setting<number> = setting("storage-cap", StorageCap.default(50));

export const ownStorageCap = (userId: string): Setting<number | undefined> =>
  setting(`storage-cap:${userId}`, StorageCap.optional());

/** In bytes. `cap` is null for an admin, who could lift it anyway. */
type Storage = { used: number; cap: number | null };

/** What a user's originals, packs and indexes take up, and how much they may. */
export async function storageOf(ownerId: string): Promise<Storage> {
  const [[uploads], scorings, isAdmin, own, usual] = await Promise.all([
    // Prisma's own query for this would go through every user's uploads.
    catalog().$queryRaw<{ bytes: bigint }[]>`SELECT CAST(coalesce(sum("bytes"), 0) AS BIGINT) AS "bytes" FROM "Upload"
      WHERE "id" IN (SELECT "uploadId" FROM "Run" WHERE "ownerId" = ${ownerId}
        UNION SELECT "memoryUploadId" FROM "Run" WHERE "ownerId" = ${ownerId})`,
    catalog().scoring.aggregate({ where: { run: { ownerId } }, _sum: { packBytes: true, indexBytes: true } }),
    catalog().user.count({ where: { id: ownerId, role: "admin" } }),
    ownStorageCap(ownerId).get(),
    siteStorageCap.get(),
  ]);
  const used = Number(uploads?.bytes) + Number(scorings._sum.packBytes) + Number(scorings._sum.indexBytes);
  return { used, cap: isAdmin ? null : (own ?? usual) * GB };
}

const REMEDY = "Delete runs that you no longer need, or ask an admin for more room.";

/** Why a user cannot store so many more bytes. Null if they can. */
async function lackOfRoom(ownerId: string, bytes: number): Promise<string | null> {
  const { used, cap } = await storageOf(ownerId);
  if (cap === null || used + bytes <= cap) return null;
  const needed = bytes ? `, and this needs ${describeBytes(bytes)}` : "";
  return `Your runs take up ${describeBytes(used)} of the ${describeBytes(cap)} that you may store${needed}.`;
}

export async function requireRoom(ownerId: string, bytes: number): Promise<void> {
  const problem = await lackOfRoom(ownerId, bytes);
  if (problem) throw new Refusal("too-large", `${problem} ${REMEDY}`);
}

/** A small archive can unpack to large packs, so a new run is measured again once they are written. */
export async function requireRoomForPacks(ownerId: string, packs: readonly string[]): Promise<void> {
  let bytes = 0;
  for (const pack of packs) bytes += (await stat(pack)).size;
  const problem = await lackOfRoom(ownerId, bytes);
  if (problem) throw new InputError({ file: null }, problem, `${REMEDY} Then try this run again.`);
}
