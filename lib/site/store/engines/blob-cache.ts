import { readdirSync, rmSync, statSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { join } from "node:path";
import type { BlobKind } from "../blob-store";
import { dataFolder, environment } from "../environment";
import { moveDurably } from "./folder-blobs";

/**
 * How long after its last use a file is safe from eviction. A pack or an index is opened at once, and stays readable if
 * it is then deleted. An original or a key is opened again and again, for as long as a job may last.
 */
const inUseMs = (name: string): number =>
  /^(packs|indexes)-/.test(name) ? 10_000 : environment().MEMBOARD_RUN_MINUTES * 60_000;

export const cachedFile = (kind: BlobKind, id: string): string => join(dataFolder("cache"), `${kind}-${id}`);

/** Whether the cache holds this file. If so, it counts as just used. */
export function touch(file: string): Promise<boolean> {
  return utimes(file, new Date(), new Date()).then(
    () => true,
    () => false,
  );
}

/** Takes over a scratch file, and drops the least recently used files that no longer fit. */
export async function keep(file: string, scratchFile: string): Promise<void> {
  await touch(scratchFile);
  await moveDurably(scratchFile, file);
  const folder = dataFolder("cache");
  const files = readdirSync(folder).flatMap((name) => {
    const found = statSync(join(folder, name), { throwIfNoEntry: false });
    return found ? { name, size: found.size, usedAt: found.mtimeMs } : [];
  });
  let room = environment().MEMBOARD_CACHE_MB * 2 ** 20;
  for (const { name, size, usedAt } of files.sort((a, b) => b.usedAt - a.usedAt)) {
    room -= size;
    if (room < 0 && Date.now() - usedAt > inUseMs(name)) rmSync(join(folder, name), { force: true });
  }
}
