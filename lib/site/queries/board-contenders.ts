import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Contender, Listing, ScoredTrack } from "@/lib/core/boards";
import { Baseline, TrackReport } from "@/lib/core/bundle";
import { isHarmless, veilTrack } from "@/lib/core/secrecy/hidden-key";
import { canSeeTasks, listedRuns, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { unpackClusters } from "@/lib/site/store/packed-clusters";
import { hiddenKeys, secrecyOf } from "./secrecy";

const MEGABYTE = 1024 * 1024;
/** Well under the number of parameters that a query may have. */
const BATCH = 400;

type Stored = ScoredTrack & { benchmark: string | null; keyVersionId: string | null };

/** By scoring and track. A scoring never changes, so nothing here is ever stale. */
const scoredTracks = new LRUCache<string, Stored>({ maxSize: 192 * MEGABYTE });

async function readTracks(scorings: readonly string[], track: string): Promise<Map<string, Stored>> {
  const found = new Map<string, Stored>();
  for (const id of scorings) {
    const known = scoredTracks.get(`${id} ${track}`);
    if (known) found.set(id, known);
  }
  const unknown = scorings.filter((id) => !found.has(id));
  for (let from = 0; from < unknown.length; from += BATCH) {
    const summaries = await catalog().trackSummary.findMany({
      where: { track, scoringId: { in: unknown.slice(from, from + BATCH) } },
      include: {
        metrics: true,
        keyVersion: { select: { version: true } },
        scoring: { omit: { report: true, manifest: true } },
      },
    });
    for (const { scoring, keyVersion, mode, judge, judgePrompt, blockedBy, metrics, ...summary } of summaries) {
      const { system, reasoner, organization, synthetic, hiddenKey } = scoring;
      const report = TrackReport.parse(summary.report);
      const scored = {
        system,
        reasoner,
        organization,
        synthetic,
        hiddenKey,
        mode,
        judge,
        judgePrompt,
        baseline: Baseline.nullable().parse(scoring.baseline),
        keyVersion: keyVersion?.version ?? null,
        benchmark: summary.benchmark,
        keyVersionId: summary.keyVersionId,
        // Losing a rank to a finding that rests on hidden gold would tell of that gold.
        blockedBy: z
          .array(z.string())
          .parse(blockedBy)
          .filter((code) => !hiddenKey || isHarmless(code)),
        report: hiddenKey ? veilTrack(report) : report,
        sums: Object.fromEntries(
          metrics.map(({ metric, taskSet, complete, clusters }) => [
            metric,
            { taskSet, complete, ...unpackClusters(clusters) },
          ]),
        ),
      };
      const size = metrics.reduce((bytes, { clusters }) => bytes + clusters.length, 2 * JSON.stringify(report).length);
      scoredTracks.set(`${scoring.id} ${track}`, scored, { size });
      found.set(scoring.id, scored);
    }
  }
  return found;
}

/** Runs that the viewer may open, with their figures on a track. Those that have none are left out. */
export async function contendersOf(viewer: Viewer, listings: readonly Listing[], track: string): Promise<Contender[]> {
  const tracks = await readTracks(
    listings.map(({ scoring }) => scoring),
    track,
  );
  const hidden = await hiddenKeys();
  return listings.flatMap((listing) => {
    const scored = tracks.get(listing.scoring);
    if (!scored) return [];
    const { hiddenKey, outdated } = secrecyOf(
      { ...scored, tracks: [{ track, keyVersionId: scored.keyVersionId }] },
      hidden,
    );
    const report = outdated.length ? veilTrack(scored.report, true) : scored.report;
    return { ...listing, ...scored, hiddenKey, report, canSeeTasks: canSeeTasks(viewer, { hiddenKey }) };
  });
}

/** The runs on the viewer's board, newest first: the public ones, and their own. */
export async function listingsOf(viewer: Viewer, benchmark: string | null, track: string): Promise<Listing[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [listedRuns(viewer), { current: { tracks: { some: { benchmark, track } } } }] },
    select: {
      id: true,
      currentId: true,
      ownerId: true,
      uploadId: true,
      publishedAt: true,
      takenDownAt: true,
      isControl: true,
      isReference: true,
      baselineRunId: true,
    },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
  return runs.flatMap(({ id, currentId, publishedAt, takenDownAt, ...run }) =>
    currentId ? { ...run, run: id, scoring: currentId, isPublic: publishedAt !== null && takenDownAt === null } : [],
  );
}
