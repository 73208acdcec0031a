import { headlineMetricOf, type Metric } from "@/lib/core/benchmarks";
import { bestFirst, sortedBy } from "@/lib/core/boards";
import { type Figure, TrackReport } from "@/lib/core/bundle";
import { type Nameable, namerOf, StoredParameters } from "@/lib/core/parameters";
import { secrecyOf, shownTrack } from "@/lib/core/secrecy";
import { canSeeTasks, listedRuns, type Viewer } from "@/lib/site/auth/access";
import { isPending } from "@/lib/site/pending";
import type { SiteBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { type Erratum, errataOf } from "@/lib/site/store/keys";
import { rememberedForBoard } from "@/lib/site/store/remembered";
import { boardViewer } from "./board-contenders";
import { type KeyVersionView, keysByBenchmark } from "./keys";
import { GRADED_TRACKS, hiddenKeys, secrecyFor } from "./secrecy";

export type ScoredUnder = { scoring: string; figure: Figure };
export type RunChange = {
  run: string;
  system: string;
  synthetic: boolean;
  /** Its latest figure here is over only some of the track's tasks. */
  isPartial: boolean;
  before: ScoredUnder | null;
  after: ScoredUnder | null;
  /** It is still to be scored under this version. */
  isWaiting: boolean;
};
export type KeyChange = {
  benchmark: SiteBenchmark;
  version: KeyVersionView;
  tracks: { track: string; metric: Metric; runs: RunChange[] }[];
  /** The tasks that it excludes. Null if this viewer may not see them, or if they cannot be read. */
  errata: Erratum[] | null;
};

async function findVersion(id: string, number: number): Promise<Pick<KeyChange, "benchmark" | "version"> | null> {
  const { benchmark, versions = [] } = (await keysByBenchmark()).find((keys) => keys.benchmark.id === id) ?? {};
  const version = versions.find((candidate) => candidate.version === number);
  return benchmark && !benchmark.delisted && version ? { benchmark, version } : null;
}

async function readChanges(viewer: Viewer, benchmarkId: string, number: number): Promise<KeyChange["tracks"]> {
  const found = await findVersion(benchmarkId, number);
  if (!found) return [];
  const { benchmark, version } = found;
  const summaries = await catalog().trackSummary.findMany({
    where: { benchmark: benchmark.id, scoring: { run: listedRuns(viewer) } },
    include: {
      keyVersion: { select: { version: true } },
      scoring: {
        select: {
          runId: true,
          system: true,
          parameters: true,
          synthetic: true,
          benchmark: true,
          hiddenKey: true,
          tracks: GRADED_TRACKS,
          run: { select: { status: true } },
        },
      },
    },
    orderBy: { scoring: { createdAt: "asc" } },
  });

  const hidden = await hiddenKeys();
  const nameable = ({ system, parameters }: (typeof summaries)[number]["scoring"]): Nameable => ({
    system,
    parameters: StoredParameters.parse(parameters),
  });
  const nameOf = namerOf(summaries.map(({ scoring }) => nameable(scoring)));
  return Object.keys(version.tasks).flatMap((track) => {
    const metric = headlineMetricOf(benchmark, track);
    if (!metric) return [];
    const runs = new Map<string, RunChange>();
    for (const { scoring, scoringId, keyVersion, ...summary } of summaries) {
      const under = keyVersion?.version ?? 0;
      if (summary.track !== track || under > number) continue;
      const secrecy = secrecyFor(viewer, secrecyOf(scoring, hidden));
      const report = shownTrack(TrackReport.parse(summary.report), secrecy);
      const figure = report.metrics[metric.id];
      const { runId: run, synthetic } = scoring;
      const known = runs.get(run) ?? { before: null, after: null };
      runs.set(run, {
        ...known,
        run,
        system: nameOf(nameable(scoring)),
        synthetic,
        isPartial: (figure?.n ?? report.answered) < (report.expected ?? 0),
        isWaiting: version.inUse && under < number && isPending(scoring.run.status),
        [under === number ? "after" : "before"]: figure ? { scoring: scoringId, figure } : null,
      });
    }
    const changed = [...runs.values()].filter(({ before }) => before);
    const byFigure = sortedBy(changed, ({ after }) => after?.figure.value, bestFirst(metric.direction));
    const sorted = sortedBy(byFigure, ({ isPartial }) => Number(isPartial), "asc");
    return changed.length ? [{ track, metric, runs: sorted }] : [];
  });
}

const changesOn = rememberedForBoard(readChanges, ({ user }, benchmark) => ({ benchmark, userId: user?.id }));

/** Each run's headline figure under a key version, beside the one that it had before. */
export async function keyChange(viewer: Viewer, benchmarkId: string, number: number): Promise<KeyChange | null> {
  const found = await findVersion(benchmarkId, number);
  if (!found) return null;
  const { benchmark, version } = found;
  const tracks = await changesOn(await boardViewer(viewer, benchmarkId), benchmarkId, number);
  const hidden = await hiddenKeys();
  // A reason for an erratum often gives the gold away.
  const hiddenKey = version.hidden || Object.keys(version.tasks).some((track) => hidden(benchmark.id, track));
  return {
    benchmark,
    version,
    tracks,
    errata: canSeeTasks(viewer, { hiddenKey }) ? await readErrata(version.id) : null,
  };
}

async function readErrata(id: string): Promise<Erratum[] | null> {
  const version = await catalog().keyVersion.findUniqueOrThrow({ where: { id } });
  return errataOf(version).catch((error: unknown) => (error instanceof DamagedFile ? null : Promise.reject(error)));
}
