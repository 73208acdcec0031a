import { type ClaimReport, type Key, type KeyTask, RunReport } from "@/lib/bundle";
import type { KeyChoice } from "@/lib/pipeline";
import { sameGold } from "@/lib/scoring";
import { catalog, type KeyVersion } from "@/lib/store/catalog";
import { judgeModels } from "@/lib/store/judge-jobs";
import { findReplies } from "@/lib/store/judge-replies";
import { keyVersions, loadKey, storedTasks, versionsByTrack } from "@/lib/store/keys";

export type SiteKey = KeyChoice & { versions: Map<string, KeyVersion> };

/** The site's current key for a benchmark, with what its older versions mean for this run. */
export async function chooseKey(benchmark: string, runId: string): Promise<SiteKey> {
  const all = await keyVersions(benchmark);
  const versions = versionsByTrack(all);
  const current = [...versions.values()];
  const key = await loadKey(versions);
  const corrected = await correctedSince(
    all.filter((version) => !current.includes(version)),
    key,
  );
  return {
    versions,
    key,
    goldOnceHeld: ({ task, track }, gold) =>
      corrected.get(task)?.some((held) => held.track === track && sameGold(held.gold, gold)) ?? false,
    settledClaims: await settledClaims(benchmark, runId, current),
    judge: await judgeOf(benchmark),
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

/** The models' client is loaded only on a site that has judged this benchmark. */
async function judgeOf(benchmark: string): Promise<KeyChoice["judge"]> {
  const models = await judgeModels(benchmark);
  if (models.size === 0) return undefined;
  const { storedJudge } = await import("@/lib/models/stored-judge");
  return storedJudge(({ id }) => models.get(id), findReplies);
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
