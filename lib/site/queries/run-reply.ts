import { trackOf } from "@/lib/core/benchmarks";
import { metricsWithGains, pairingsOf } from "@/lib/core/boards";
import type { RunReport } from "@/lib/core/bundle";
import type { RunReply } from "@/lib/site/api/runs";
import type { Viewer } from "@/lib/site/auth/access";
import { isPublished } from "@/lib/site/publication";
import { contendersByTrack, listingOf, listingsWhere } from "./board-contenders";
import { type RunView, siblingRuns } from "./run";

/**
 * A stored report has no gains, since its baseline may come and go. These are the reports of one upload's runs with
 * them filled in. Clients poll for them, so only the runs that could be their baselines are read, and no board.
 */
async function reportsWithGains(viewer: Viewer, runs: readonly RunView[]): Promise<RunReport[]> {
  const scored = runs.flatMap(({ scoring, ...run }) => (scoring ? { ...run, scoring } : []));
  const reports = new Map<string, RunReport>();
  for (const benchmark of new Set(scored.map(({ scoring }) => scoring.report.benchmark))) {
    const own = scored.filter(({ scoring }) => scoring.report.benchmark === benchmark);
    const listings = await listingsWhere(viewer, {
      current: { benchmark, baseline: { not: null } },
      OR: [
        { ownerId: own[0]?.ownerId },
        { isReference: true },
        { id: { in: own.flatMap(({ baselineRunId }) => baselineRunId ?? []) } },
      ],
    });
    const baselines = await contendersByTrack(viewer, listings);
    const measured = listings.length
      ? await contendersByTrack(
          viewer,
          own.map((run) => listingOf(run, run.scoring.id)),
        )
      : null;
    for (const { id, scoring } of own) {
      const tracks = scoring.report.tracks.map((report) => {
        const contender = measured?.get(report.track)?.find(({ run }) => run === id);
        const track = trackOf(scoring.benchmark, report.track);
        if (!contender || !track) return report;
        const [pairing] = pairingsOf(contender, baselines.get(track.id) ?? []);
        if (!pairing) return report;
        const metrics = metricsWithGains(contender, pairing, { benchmark: scoring.benchmark, track });
        return { ...report, metrics: { ...report.metrics, ...metrics } };
      });
      reports.set(id, { ...scoring.report, tracks });
    }
  }
  return scored.flatMap(({ id }) => reports.get(id) ?? []);
}

/** A run as the API tells of it. */
export async function runReply(viewer: Viewer, run: RunView): Promise<RunReply> {
  const { id, status, recordsRead, failure, scoring } = run;
  const siblings = await siblingRuns(viewer, run);
  const [report, ...others] = scoring ? await reportsWithGains(viewer, [run, ...siblings]) : [];
  return {
    id,
    status,
    published: isPublished(run),
    recordsRead,
    error: failure && { message: failure.message, file: failure.file, line: failure.line },
    report: report ? { ...report, others: others.length ? others : undefined } : null,
    siblings: siblings.map((sibling) => sibling.id),
  };
}
