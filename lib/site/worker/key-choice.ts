import { LRUCache } from "lru-cache";
import { type ClaimReport, type Key, type KeyTask, RunReport } from "@/lib/core/bundle";
import { sameGold } from "@/lib/core/scoring";
import type { KeyChoice } from "@/lib/local/pipeline";
import { siteJudgeOn } from "@/lib/site/judge/stored";
import { catalog, type KeyVersion } from "@/lib/site/store/catalog";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { keyVersions, loadKey, storedTasks, versionsByTrack } from "@/lib/site/store/keys";

export type SiteKey = KeyChoice & { versions: Map<string, KeyVersion> };

type Loaded = { key: Key | null; corrected: Map<string, KeyTask[]> | null };

/** By the ids of all versions. Runs come in bursts on one benchmark, as when a new key has them all scored again. */
const lastLoaded = new LRUCache<string, Loaded>({ max: 1, ttl: 300_000, ttlAutopurge: true, updateAgeOnGet: true });

async function load(all: readonly KeyVersion[], versions: Map<string, KeyVersion>): Promise<Loaded> {
  const name = all.map(({ id }) => id).join();
  const known = lastLoaded.get(name);
  if (known) return known;
  // Two large keys must not be in memory at once.
  lastLoaded.clear();
  const key = await loadKey(versions, { isForGrading: true });
  const current = new Set(versions.values());
  const loaded = {
    key,
    corrected: await correctedSince(
      all.filter((version) => !current.has(version)),
      key,
    ).catch((error: unknown) => (error instanceof DamagedFile ? null : Promise.reject(error))),
  };
  lastLoaded.set(name, loaded);
  return loaded;
}

/** Loads a benchmark's key ahead of the run that will need it. */
export async function preloadKey(benchmark: string): Promise<void> {
  const all = await keyVersions(benchmark);
  if (all.length) await load(all, versionsByTrack(all));
}

/** The site's key for a benchmark, today or at an earlier time, with what its older versions mean for this run. */
export async function chooseKey(benchmark: string, runId: string, at?: Date): Promise<SiteKey> {
  const all = (await keyVersions(benchmark)).filter(({ createdAt }) => !at || createdAt <= at);
  const versions = versionsByTrack(all);
  const { key, corrected } = await load(all, versions);
  return {
    versions,
    key,
    hidesGold: [...versions.values()].some(({ hidden }) => hidden),
    goldOnceHeld: ({ task, track }, gold) =>
      // An older version that is damaged may have held any gold, and no run is to be blamed for that.
      !corrected || (corrected.get(task) ?? []).some((held) => held.track === track && sameGold(held.gold, gold)),
    settledClaims: await settledClaims(benchmark, runId, [...versions.values()]),
    judge: await siteJudgeOn(benchmark),
  };
}

/** By id, the tasks of older versions whose gold is no longer the key's. */
async function correctedSince(older: readonly KeyVersion[], key: Key | null): Promise<Map<string, KeyTask[]>> {
  const corrected = new Map<string, KeyTask[]>();
  for (const version of older) {
    for await (const old of storedTasks(version)) {
      if (sameGold(key?.tracks.get(old.track)?.get(old.task)?.gold, old.gold)) continue;
      corrected.set(old.task, [...(corrected.get(old.task) ?? []), old]);
    }
  }
  return corrected;
}

/** The claims as they were first checked against a key, once that key has been replaced. */
async function settledClaims(
  benchmark: string,
  runId: string,
  current: readonly KeyVersion[],
): Promise<ClaimReport[] | undefined> {
  const first = await catalog().scoring.findFirst({
    where: { runId, benchmark, tracks: { some: { keyVersionId: { notIn: current.map(({ id }) => id) } } } },
    orderBy: { createdAt: "asc" },
    select: { report: true },
  });
  return first ? RunReport.parse(first.report).claims : undefined;
}
