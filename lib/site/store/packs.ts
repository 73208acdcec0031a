import { statSync } from "node:fs";
import Database from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { Pack } from "@/lib/local/pack";
import { blobFile, hasBlob } from "./blobs";
import type { Scoring } from "./catalog";
import { queueIndexJob } from "./index-jobs";

/** The id of a scoring's pack and index, which it may share with an earlier scoring of its run. */
export const packIdOf = ({ id, packId }: Pick<Scoring, "id" | "packId">): string => packId ?? id;

type Opened = { pack: Pack; location: string; identity: string; isIndexed: boolean };

declare global {
  /** Pages and routes are bundled apart, and whichever deletes a run must close the packs that the other opened. */
  var memboardPacks: LRUCache<string, Opened> | undefined;
}

/** An evicted pack is not closed, since a request may still be reading it. It closes when it is collected. */
function opened(): LRUCache<string, Opened> {
  globalThis.memboardPacks ??= new LRUCache({ max: 64 });
  return globalThis.memboardPacks;
}

/** Changes when the file is lost, cut or replaced. */
function identityOf(location: string): string {
  const found = statSync(location, { throwIfNoEntry: false });
  return `${found?.ino} ${found?.size}`;
}

/** Null if SQLite cannot read it, as when it is cut short. */
function tryToOpen(location: string, index?: string): Pack | null {
  let pack: Pack | undefined;
  try {
    pack = Pack.open(location, index);
    pack.episodeCount();
    return pack;
  } catch (error) {
    pack?.close();
    if (error instanceof Database.SqliteError) return null;
    throw error;
  }
}

/**
 * Opens a pack for any number of readers, and decides nothing about who may read it.
 * Null if it is lost or damaged. It is then queued to be rebuilt, as is a lost index.
 */
export async function openPack(id: string): Promise<Pack | null> {
  const known = opened().get(id);
  const isUnchanged = known && known.identity === identityOf(known.location);
  if (isUnchanged && known.isIndexed) return known.pack;
  const index = (await hasBlob("indexes", id)) ? await blobFile("indexes", id) : undefined;
  if (isUnchanged && !index) return known.pack;

  const location = (await hasBlob("packs", id)) ? await blobFile("packs", id) : undefined;
  const indexed = location && index ? tryToOpen(location, index) : null;
  const pack = indexed ?? (location ? tryToOpen(location) : null);
  if (!indexed) await queueIndexJob(id);
  if (pack && location)
    opened().set(id, { pack, location, identity: identityOf(location), isIndexed: pack === indexed });
  return pack;
}

/** For a pack that is about to be deleted. */
export function closePack(id: string): void {
  opened().get(id)?.pack.close();
  opened().delete(id);
}
