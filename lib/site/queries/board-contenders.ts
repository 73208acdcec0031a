import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Contender, Listing, ScoredTrack } from "@/lib/core/boards";
import { Baseline, TrackReport } from "@/lib/core/bundle";
import { type Grading, secrecyOf, secrecyOn, shownBlockers, shownTrack } from "@/lib/core/secrecy";
import { canSeeTasks, listedRuns, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { unpackClusters } from "@/lib/site/store/packed-clusters";
import { GRADED_TRACKS, hiddenKeys } from "./secrecy";

const MEGABYTE = 1024 * 1024;
/** Well under the number of parameters that a query may have. */
const BATCH = 400;

/** Whole, since its secrecy may change while it is cached. */
type Stored = Omit<ScoredTrack, "hiddenKey"> & { grading: Grading };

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
        scoring: { omit: { report: true, manifest: true }, include: { tracks: GRADED_TRACKS } },
      },
    });
    for (const { scoring, keyVersion, mode, judge, judgePrompt, blockedBy, metrics, ...summary } of summaries) {
      const { system, reasoner, organization, synthetic, benchmark, hiddenKey, tracks } = scoring;
      const report = TrackReport.parse(summary.report);
      const scored = {
        system,
        reasoner,
        organization,
        synthetic,
        mode,
        judge,
        judgePrompt,
        baseline: Baseline.nullable().parse(scoring.baseline),
        keyVersion: keyVersion?.version ?? null,
        grading: { benchmark, hiddenKey, tracks },
        blockedBy: z.array(z.string()).parse(blockedBy),
        report,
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
    const stored = tracks.get(listing.scoring);
    if (!stored) return [];
    const { grading, ...scored } = stored;
    const secrecy = secrecyOf(grading, hidden);
    return {
      ...listing,
      ...scored,
      hiddenKey: secrecyOn(secrecy, track) !== "open",
      blockedBy: shownBlockers(scored.blockedBy, secrecy),
      report: shownTrack(scored.report, secrecy),
      canSeeTasks: canSeeTasks(viewer, secrecy),
    };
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
