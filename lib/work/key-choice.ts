import { type ClaimReport, type Key, RunReport } from "@/lib/bundle";
import type { KeyChoice } from "@/lib/pipeline";
import { sameGold } from "@/lib/scoring";
import { catalog, type KeyVersion } from "@/lib/store/catalog";
import { judgeModels } from "@/lib/store/judge-jobs";
import { findReplies } from "@/lib/store/judge-replies";
import { keyVersions, loadKey, loadKeyVersion, versionsByTrack } from "@/lib/store/keys";

export type SiteKey = KeyChoice & { versions: Map<string, KeyVersion> };

/** The site's current key for a benchmark, with what its older versions mean for this run. */
export async function chooseKey(benchmark: string, runId: string): Promise<SiteKey> {
  const all = await keyVersions(benchmark);
  const versions = versionsByTrack(all);
  const current = [...versions.values()];
  const older: Key[] = [];
  for (const version of all) if (!current.includes(version)) older.push(await loadKeyVersion(version));
  return {
    versions,
    key: await loadKey(versions),
    goldOnceHeld: ({ task, track }, gold) =>
      older.some((key) => key.find(task, track).some((held) => sameGold(held.gold, gold))),
    settledClaims: await settledClaims(benchmark, runId, current),
    judge: await judgeOf(benchmark),
  };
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
