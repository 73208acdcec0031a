import { stat } from "node:fs/promises";
import { join } from "node:path";
import { Declared, InputError, RunReport } from "@/lib/core/bundle";
import { buildSearchIndex } from "@/lib/local/pack";
import { type Database, isSqliteError, openDatabase } from "@/lib/local/sqlite";
import { blobFile, freshBlobFile, putBlob } from "@/lib/site/store/blobs";
import { catalog, type Scoring } from "@/lib/site/store/catalog";
import { DamagedFile, intactFile, sha256Of } from "@/lib/site/store/intact-blobs";
import { log } from "@/lib/site/store/log";
import { discardUnowned } from "@/lib/site/store/loose-blobs";
import { type Job, requeue } from "@/lib/site/store/queue";
import { withScratch } from "@/lib/site/store/scratch";
import { putPack } from "@/lib/site/store/store-pack";
import { scoreOriginal } from "./score-original";

/** SQLite's own check, for an index, and for a pack from before hashes were recorded. */
export function isSoundDatabase(location: string): boolean {
  let db: Database | undefined;
  try {
    db = openDatabase(location, { readonly: true, fileMustExist: true });
    return db.pragma("page_count", { simple: true }) !== 0 && db.pragma("quick_check(1)", { simple: true }) === "ok";
  } catch (error) {
    if (isSqliteError(error)) return false;
    throw error;
  } finally {
    db?.close();
  }
}

/** Where to read a scoring's own pack, if it is intact. One from 0.1.0 has its hash and size recorded on the way. */
export async function intactPack({ id, packSha256 }: Pick<Scoring, "id" | "packSha256">): Promise<string | null> {
  if (packSha256) return intactFile(["packs", id], packSha256);
  const location = await freshBlobFile("packs", id);
  if (!location || !isSoundDatabase(location)) return null;
  const data = { packSha256: await sha256Of(location), packBytes: (await stat(location)).size };
  await catalog().scoring.updateMany({ where: { id }, data });
  return location;
}

/** Whether scoring again gave all the figures that the scoring has shown. */
function sameFigures(stored: RunReport, again: RunReport): boolean {
  const sameTrack = ({ track, metrics }: RunReport["tracks"][number]): boolean => {
    const others = again.tracks.find((other) => other.track === track)?.metrics;
    return Object.entries(metrics).every(([id, { value, n }]) => others?.[id]?.value === value && others[id].n === n);
  };
  return stored.benchmark === again.benchmark && stored.tracks.every(sameTrack);
}

const RULES_CHANGED = "The rules have changed since, so its original no longer gives the same figures.";

/** Scores the original as it was declared and keyed at the time. Returns why that gave no pack, or null if it did. */
function rebuild(scoring: Scoring & { run: Job }): Promise<string | null> {
  const { id, run, report, createdAt } = scoring;
  return withScratch(async (scratch) => {
    const declared = Declared.parse(scoring.declared ?? run.declared);
    const [again] = await scoreOriginal(run, { declared, scratch, earlierId: id, keysAt: createdAt });
    if (!again || !sameFigures(RunReport.parse(report), again.report)) return RULES_CHANGED;
    await catalog().scoring.updateMany({ where: { id }, data: await putPack(id, again.pack) });
    return null;
  }).catch((error: unknown) => {
    if (error instanceof DamagedFile) return error.message;
    if (error instanceof InputError) return RULES_CHANGED;
    throw error;
  });
}

/** Where to read a pack, which is rebuilt first if it is lost or damaged. Null if that cannot be done. */
export async function mendPack(id: string): Promise<string | null> {
  const scoring = await catalog().scoring.findUnique({
    where: { id },
    include: { run: { include: { upload: true } } },
  });
  if (!scoring) return null;
  const intact = await intactPack(scoring);
  const packFault = intact ? null : await rebuild(scoring);
  if (packFault !== scoring.packFault) await catalog().scoring.updateMany({ where: { id }, data: { packFault } });
  if (intact) return intact;
  log("warn", "a pack was lost or damaged", { run: scoring.runId, pack: id, rebuilt: !packFault });
  // Its run may have been deleted meanwhile.
  await discardUnowned([["packs", id]]);
  if (packFault === RULES_CHANGED) await requeue({ status: "ready", current: { OR: [{ id }, { packId: id }] } });
  return packFault ? null : blobFile("packs", id);
}

/** Builds a pack's search index, in place of any that it has. */
export async function buildIndex(id: string, pack: string): Promise<void> {
  await withScratch(async (scratch) => {
    const location = join(scratch, "index");
    await buildSearchIndex(pack, location);
    await catalog().scoring.updateMany({ where: { id }, data: { indexBytes: (await stat(location)).size } });
    await putBlob("indexes", id, location);
  });
  // Its run may have been deleted meanwhile.
  await discardUnowned([["indexes", id]]);
}
