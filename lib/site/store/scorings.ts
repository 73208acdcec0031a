import type { Benchmark } from "@/lib/core/benchmarks";
import { DECLARED_FIELDS, Declared, declaredWhere } from "@/lib/core/bundle";
import type { TrackSummary } from "@/lib/core/scoring";
import { SCORER_VERSION } from "@/lib/core/scoring/version";
import { hiddenVersionOn } from "@/lib/core/secrecy";
import type { ScoredRun } from "@/lib/local/pipeline";
import { trackFacts } from "@/lib/local/pipeline/scored-track";
import { countAttempts } from "./attempts";
import { siteBenchmarks } from "./benchmarks";
import { catalog, type KeyVersion, type Prisma } from "./catalog";
import { newId } from "./ids";
import { toJson } from "./json";
import { discardUnowned } from "./loose-blobs";
import { packClusters } from "./packed-clusters";
import { heldBy, type Job } from "./queue";
import { requireRoomForPacks } from "./storage";
import { putOrSharePack, putPack } from "./store-pack";
import { releaseSuperseded } from "./superseded";

/** `keys` names the version that graded each track. */
export type FinishedRun = ScoredRun & { keys: ReadonlyMap<string, KeyVersion> };

function trackRow(run: FinishedRun, summary: TrackSummary): Prisma.TrackSummaryUncheckedCreateWithoutScoringInput {
  const { report, sums, ...facts } = trackFacts(run, summary);
  return {
    ...facts,
    benchmark: run.report.benchmark,
    track: report.track,
    keyVersionId: run.keys.get(report.track)?.id,
    report: toJson(report),
    metrics: {
      create: Object.entries(sums).map(([metric, { taskSet, complete, ...clusters }]) => ({
        metric,
        taskSet,
        complete,
        clusters: packClusters(clusters),
      })),
    },
  };
}

function scoringRow(
  run: FinishedRun,
  benchmarks: readonly Benchmark[],
): Omit<Prisma.ScoringUncheckedCreateInput, "runId"> {
  const { manifest, report, tracks, keys } = run;
  const { benchmark, system, reasoner, baseline, synthetic } = report;
  const definition = benchmarks.find(({ id }) => id === benchmark);
  // Even a run with no graded track has findings that come from the key, so it is hidden if any of the key is.
  const used = tracks.length ? tracks.map((summary) => summary.report.track) : [...keys.keys()];
  const columns = DECLARED_FIELDS.filter(({ name }) => name in catalog().scoring.fields);
  return {
    ...Object.fromEntries(columns.map(({ name }) => [name, Reflect.get(manifest, name)])),
    id: newId(),
    scorerVersion: SCORER_VERSION,
    benchmark,
    namedBenchmark: manifest.benchmark?.toLowerCase(),
    system,
    reasoner,
    baseline,
    synthetic,
    hiddenKey: used.some((track) => hiddenVersionOn(definition, track, keys)),
    manifest: toJson(manifest),
    report: toJson(report),
    tracks: { create: tracks.map((summary) => trackRow(run, summary)) },
  };
}

async function changesBenchmark(
  { currentId }: Job,
  [lead]: readonly FinishedRun[],
  transaction: Prisma.TransactionClient,
): Promise<boolean> {
  if (!currentId) return false;
  return (await transaction.scoring.count({ where: { id: currentId, benchmark: lead?.report.benchmark } })) === 0;
}

/**
 * Makes a job's results visible, all in one transaction: the first becomes its run's current scoring, and any others
 * become sibling runs. Returns the scorings' ids, or none if the job no longer holds the run's lease.
 */
export async function commitScorings(job: Job, runs: readonly FinishedRun[]): Promise<string[]> {
  const benchmarks = await siteBenchmarks();
  const rows = runs.map((run) => ({ run, scoring: scoringRow(run, benchmarks) }));
  const ids = rows.map(({ scoring }) => scoring.id);
  const declared = Declared.parse(job.declared);
  const shared = declaredWhere(declared, ({ holdsFor }) => holdsFor !== "lead");
  let committed = false;
  try {
    if (!job.currentId)
      await requireRoomForPacks(
        job.ownerId,
        runs.map(({ pack }) => pack),
      );
    for (const [position, { run, scoring }] of rows.entries()) {
      const stored = position === 0 ? putOrSharePack(job.id, scoring.id, run.pack) : putPack(scoring.id, run.pack);
      Object.assign(scoring, await stored, { declared: toJson(position === 0 ? declared : shared) });
    }
    committed = await catalog().$transaction(
      async (transaction) => {
        const { count } = await transaction.run.updateMany({
          where: heldBy(job),
          data: { status: "ready", crashes: 0 },
        });
        if (!count) return false;
        const inherited = await transaction.run.findUniqueOrThrow({
          where: { id: job.id },
          select: { ownerId: true, uploadId: true, publishedAt: true, withdrawnAt: true, takenDownAt: true },
        });
        for (const [position, { run, scoring }] of rows.entries()) {
          const sibling = { ...inherited, id: newId(), declared: toJson(shared), status: "ready" } as const;
          const { id } = position === 0 ? job : await transaction.run.create({ data: sibling });
          await transaction.scoring.create({
            data: { ...scoring, runId: id, indexJob: scoring.packId ? undefined : { create: {} } },
            select: { id: true },
          });
          await transaction.run.update({ where: { id }, data: { part: run.part, currentId: scoring.id } });
        }
        if (await changesBenchmark(job, runs, transaction)) await releaseSuperseded(job.id, transaction);
        await countAttempts(transaction, ids);
        return true;
      },
      { timeout: 60_000 },
    );
    return committed ? ids : [];
  } finally {
    if (!committed) await discardUnowned(ids.map((id) => ["packs", id]));
  }
}
