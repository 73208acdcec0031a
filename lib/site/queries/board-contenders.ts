import { setImmediate as breathe } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Contender, Listing, ScoredTrack } from "@/lib/core/boards";
import { Baseline, TrackReport } from "@/lib/core/bundle";
import { StoredParameters } from "@/lib/core/parameters";
import { type Grading, secrecyOf, secrecyOn, shownBlockers, shownTrack } from "@/lib/core/secrecy";
import { groupBy } from "@/lib/core/stats/group-by";
import { canSeeTasks, isAdmin, listedRuns, ownDrafts, VISITOR, type Viewer } from "@/lib/site/auth/access";
import { isOnBoards, type Marks } from "@/lib/site/publication";
import { catalog, type Prisma } from "@/lib/site/store/catalog";
import { unpackClusters } from "@/lib/site/store/packed-clusters";
import { rememberedForBoard } from "@/lib/site/store/remembered";
import { hiddenKeys } from "./secrecy";

const MEGABYTE = 1024 * 1024;
/** Other requests get their turn between batches. */
const BATCH = 100;

const Codes = z.array(z.string());

/** A scoring with nothing withheld. Its key may be hidden or opened while it is cached, so secrecy is applied on each read. */
type Stored = { grading: Grading; tracks: Map<string, Omit<ScoredTrack, "hiddenKey">> };

/** By scoring. A scoring never changes, so nothing here is ever stale. */
const stored = new LRUCache<string, Stored>({ maxSize: 192 * MEGABYTE });

async function readScorings(ids: readonly string[]): Promise<Map<string, Stored>> {
  const found = new Map<string, Stored>();
  for (const id of ids) {
    const known = stored.get(id);
    if (known) found.set(id, known);
  }
  const unknown = ids.filter((id) => !found.has(id));
  for (let from = 0; from < unknown.length; from += BATCH) {
    if (from > 0) await breathe();
    const batch = { in: unknown.slice(from, from + BATCH) };
    // As a relation, these would be asked for with two parameters for each track, which may be more than a query can have.
    const summaries = await catalog().metricSummary.findMany({ where: { scoringId: batch } });
    const byTrack = groupBy(summaries, ({ scoringId, track }) => `${scoringId} ${track}`);
    const scorings = await catalog().scoring.findMany({
      where: { id: batch },
      omit: { report: true, manifest: true },
      include: {
        tracks: { include: { keyVersion: { select: { id: true, hidden: true, version: true } } } },
      },
    });
    for (const { id, benchmark, hiddenKey, tracks, ...declared } of scorings) {
      const { system, reasoner, organization, synthetic, baseline } = declared;
      const parameters = StoredParameters.parse(declared.parameters);
      const graded = tracks.map(({ track, keyVersion }) => ({ track, keyVersion }));
      const scoring: Stored = { grading: { benchmark, hiddenKey, tracks: graded }, tracks: new Map() };
      let size = 1;
      for (const { track, keyVersion, mode, judge, judgePrompt, blockedBy, report } of tracks) {
        const metrics = byTrack.get(`${id} ${track}`) ?? [];
        scoring.tracks.set(track, {
          system,
          reasoner,
          organization,
          parameters,
          synthetic,
          mode,
          judge,
          judgePrompt,
          baseline: Baseline.nullable().parse(baseline),
          keyVersion: keyVersion?.version ?? null,
          blockedBy: Codes.parse(blockedBy),
          report: TrackReport.parse(report),
          sums: Object.fromEntries(
            metrics.map(({ metric, taskSet, complete, clusters }) => [
              metric,
              { taskSet, complete, ...unpackClusters(clusters) },
            ]),
          ),
        });
        size += metrics.reduce((bytes, { clusters }) => bytes + clusters.length, 2 * JSON.stringify(report).length);
      }
      stored.set(id, scoring, { size });
      found.set(id, scoring);
    }
  }
  return found;
}

/** Runs that the viewer may open, with their figures, under each track that they have (or `only` that one). */
export async function contendersByTrack(
  viewer: Viewer,
  listings: readonly Listing[],
  only?: string,
): Promise<Map<string, Contender[]>> {
  const scorings = await readScorings(listings.map(({ scoring }) => scoring));
  const hidden = await hiddenKeys();
  const byTrack = new Map<string, Contender[]>();
  for (const listing of listings) {
    const scoring = scorings.get(listing.scoring);
    if (!scoring) continue;
    const secrecy = secrecyOf(scoring.grading, hidden);
    for (const [track, scored] of scoring.tracks) {
      if (only !== undefined && track !== only) continue;
      const contender = {
        ...listing,
        ...scored,
        hiddenKey: secrecyOn(secrecy, track) !== "open",
        blockedBy: shownBlockers(scored.blockedBy, secrecy),
        report: shownTrack(scored.report, secrecy),
        canSeeTasks: canSeeTasks(viewer, secrecy),
      };
      byTrack.get(track)?.push(contender) ?? byTrack.set(track, [contender]);
    }
  }
  return byTrack;
}

export async function contendersOf(viewer: Viewer, listings: readonly Listing[], track: string): Promise<Contender[]> {
  return (await contendersByTrack(viewer, listings, track)).get(track) ?? [];
}

/** About what a cache keeps alive for each contender, beyond the scoring that all of them share. */
export const CONTENDER_BYTES = 1500;

const hasDrafts = rememberedForBoard(
  async (userId: string, benchmark: string | null) => {
    const where = { ...ownDrafts(userId), current: { benchmark } };
    return (await catalog().run.findFirst({ where, select: { id: true } })) !== null;
  },
  (userId, benchmark) => ({ benchmark, userId }),
);

/** Whose boards a viewer sees. A member with no private run of a benchmark sees the public's, which are ranked once for all. */
export async function boardViewer(viewer: Viewer, benchmark: string | null): Promise<Viewer> {
  const { user } = viewer;
  return user && (isAdmin(viewer) || (await hasDrafts(user.id, benchmark))) ? { user } : VISITOR;
}

type Listable = Omit<Marks, "status"> & Omit<Listing, "run" | "scoring" | "isPublic"> & { id: string };

/** One of a run's scorings as a board would list it. Only the current one can be on the public board. */
export function listingOf(run: Listable, scoring: string): Listing {
  const { id, ownerId, uploadId, isControl, isReference, baselineRunId } = run;
  const isPublic = isOnBoards(run) && scoring === run.currentId;
  return { run: id, scoring, isPublic, ownerId, uploadId, isControl, isReference, baselineRunId };
}

export const onTrack = (benchmark: string | null, track: string): Prisma.RunWhereInput => ({
  current: { benchmark, tracks: { some: { track } } },
});

/** Of the runs that meet a condition, those on the viewer's boards, newest first: the public ones, and their own. */
export async function listingsWhere(viewer: Viewer, where: Prisma.RunWhereInput): Promise<Listing[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [listedRuns(viewer), where] },
    select: {
      id: true,
      currentId: true,
      ownerId: true,
      uploadId: true,
      publishedAt: true,
      withdrawnAt: true,
      takenDownAt: true,
      supersededById: true,
      isControl: true,
      isReference: true,
      baselineRunId: true,
    },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
  return runs.flatMap((run) => (run.currentId ? listingOf(run, run.currentId) : []));
}

export const listingsOf = (viewer: Viewer, benchmark: string | null, track: string): Promise<Listing[]> =>
  listingsWhere(viewer, onTrack(benchmark, track));
