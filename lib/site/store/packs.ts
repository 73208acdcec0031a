import { statSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { Pack } from "@/lib/local/pack";
import { isSqliteError } from "@/lib/local/sqlite";
import { blobFile, hasBlob } from "./blobs";
import type { Scoring } from "./catalog";
import { queueIndexJob } from "./index-jobs";

/** The id of a scoring's pack and index, which it may share with an earlier scoring of its run. */
export const packIdOf = ({ id, packId }: Pick<Scoring, "id" | "packId">): string => packId ?? id;

type Opened = { pack: Pack; files: string[]; identity: string; isIndexed: boolean };

declare global {
  /** Pages and routes are bundled apart, and whichever deletes a run must close the packs that the other opened. */
  var memboardPacks: LRUCache<string, Opened> | undefined;
  /** Every open pack with its id, including those that the cache has dropped or replaced. */
  var memboardOpenPacks: Map<WeakRef<Pack>, string> | undefined;
}

/** An evicted pack is not closed, since a request may still be reading it. It closes when it is collected. */
function packCache(): LRUCache<string, Opened> {
  globalThis.memboardPacks ??= new LRUCache({ max: 64 });
  return globalThis.memboardPacks;
}

function noteOpen(id: string, pack: Pack): void {
  globalThis.memboardOpenPacks ??= new Map();
  const all = globalThis.memboardOpenPacks;
  for (const held of all.keys()) if (!held.deref()) all.delete(held);
  all.set(new WeakRef(pack), id);
}

/** Changes when one of the files is lost, cut or replaced. */
const identityOf = (files: readonly string[]): string =>
  files
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((found) => `${found?.ino} ${found?.size}`)
    .join();

/** Where to read a blob. Undefined if it is lost or empty, since SQLite would take an empty file for a new database. */
async function locationOf(kind: "packs" | "indexes", id: string): Promise<string | undefined> {
  const location = (await hasBlob(kind, id)) ? await blobFile(kind, id) : undefined;
  return location && statSync(location, { throwIfNoEntry: false })?.size ? location : undefined;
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
    if (isSqliteError(error)) return null;
    throw error;
  }
}

/**
 * Opens a pack for any number of readers, and decides nothing about who may read it.
 * Null if it is lost or damaged. It is then queued to be rebuilt, as is a lost index.
 */
export async function openPack(id: string): Promise<Pack | null> {
  const known = packCache().get(id);
  const isUnchanged = known && known.identity === identityOf(known.files);
  if (isUnchanged && known.isIndexed) return known.pack;
  const index = await locationOf("indexes", id);
  if (isUnchanged && !index) return known.pack;

  const location = await locationOf("packs", id);
  const indexed = location && index ? tryToOpen(location, index) : null;
  const pack = indexed ?? (location ? tryToOpen(location) : null);
  if (pack) noteOpen(id, pack);
  if (!indexed) await queueIndexJob(id);
  const files = [location, indexed && index].flatMap((file) => file ?? []);
  if (pack) packCache().set(id, { pack, files, identity: identityOf(files), isIndexed: pack === indexed });
  return pack;
}

/** For a pack that is about to be deleted. It is open several times if its first readers came at once. */
export function closePack(id: string): void {
  for (const [held, packId] of globalThis.memboardOpenPacks ?? []) if (packId === id) held.deref()?.close();
  packCache().delete(id);
}

export function closeAllPacks(): void {
  for (const id of [...packCache().keys()]) closePack(id);
}
