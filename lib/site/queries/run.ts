import { type Benchmark, unlisted } from "@/lib/core/benchmarks";
import { Declared, Manifest, RunReport, withShortNames } from "@/lib/core/bundle";
import { type Nameable, StoredParameters } from "@/lib/core/parameters";
import { type Grading, type HiddenKeys, secrecyOf, shownReport } from "@/lib/core/secrecy";
import { withoutCredentials } from "@/lib/local/pipeline/credentials";
import { canManageRun, canSeeTasks, openableRuns, sharedRuns, type Viewer } from "@/lib/site/auth/access";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type Prisma, type Run, type Scoring } from "@/lib/site/store/catalog";
import { siteUrl } from "@/lib/site/store/environment";
import { packIdOf } from "@/lib/site/store/packs";
import { Failure } from "@/lib/site/store/queue";
import { Refusal } from "@/lib/site/store/refusal";
import { remembered } from "@/lib/site/store/remembered";
import { plainestViewer } from "./plainest-viewer";
import { GRADED_TRACKS, hiddenKeys, secrecyFor } from "./secrecy";

const WITH_TRACKS = { include: { tracks: GRADED_TRACKS } } as const;

export type ScoringView = Pick<Scoring, "id" | "createdAt" | "hiddenKey"> & {
  packId: string;
  isCurrent: boolean;
  /** Whether this viewer may open its tasks and episodes. */
  canSeeTasks: boolean;
  /** The rules that it was scored by: `unlisted` for a run of no known benchmark. */
  benchmark: Benchmark;
  manifest: Manifest;
  report: RunReport;
};

export type RunView = Omit<Run, "declared" | "failure" | "shareToken"> & {
  canManage: boolean;
  /** Only for those who manage it, and only while it is shared. */
  shareUrl: string | null;
  owner: string;
  filename: string;
  bytes: number;
  declared: Declared;
  failure: Failure | null;
  /** Null until the run has been scored once. */
  scoring: ScoringView | null;
};

const WITH_ORIGIN = { owner: { select: { name: true } }, upload: true, current: WITH_TRACKS } as const;

type Found = Prisma.RunGetPayload<{ include: typeof WITH_ORIGIN }>;
/** What is read once, however many runs are viewed. */
type Context = { viewer: Viewer; hidden: HiddenKeys; benchmarks: readonly Benchmark[] };

const contextFor = async (viewer: Viewer): Promise<Context> => ({
  viewer,
  hidden: await hiddenKeys(),
  benchmarks: await siteBenchmarks(),
});

function runView(context: Context, found: Found, scoring: Found["current"]): RunView {
  const { owner, upload, current, declared, failure, shareToken, ...run } = found;
  const canManage = canManageRun(context.viewer, run);
  return {
    ...run,
    canManage,
    shareUrl: canManage && shareToken ? `${siteUrl()}/share?token=${shareToken}` : null,
    owner: owner.name,
    filename: upload.filename,
    bytes: Number(upload.bytes),
    declared: Declared.parse(declared),
    failure: failure ? failureView(Failure.parse(failure), canManage) : null,
    scoring: scoring && scoringView(context, scoring, current ?? scoring),
  };
}

/** About how much memory a cached run takes. The benchmark's definition is not counted, since all runs share it. */
const bytesOfRun = (run: RunView | null): number =>
  2 * JSON.stringify([run?.declared, run?.scoring?.manifest, run?.scoring?.report]).length;

const readRun = remembered(async (viewer: Viewer, id: string, scoringId?: string): Promise<RunView | null> => {
  const found = await catalog().run.findFirst({ where: { AND: [{ id }, openableRuns(viewer)] }, include: WITH_ORIGIN });
  if (!found) return null;
  const scoring = scoringId
    ? await catalog().scoring.findFirst({ where: { id: scoringId, runId: id }, ...WITH_TRACKS })
    : found.current;
  return scoringId && !scoring ? null : runView(await contextFor(viewer), found, scoring);
}, bytesOfRun);

/** A run with its current scoring, or an older one. Null if there is none that this viewer may open. */
export async function findRun(viewer: Viewer, id: string, scoringId?: string): Promise<RunView | null> {
  const run = await readRun(await plainestViewer(viewer), id, scoringId);
  if (run?.status !== "scoring") return run;
  // Progress does not count as a change to the catalog.
  return { ...run, ...(await catalog().run.findUnique({ where: { id }, select: { recordsRead: true } })) };
}

export async function requireRun(viewer: Viewer, id: string, scoringId?: string): Promise<RunView> {
  const run = await findRun(viewer, id, scoringId);
  if (!run) throw new Refusal("not-found", "There is no such run, or it is private.");
  return run;
}

export async function requireOwnRun(viewer: Viewer, id: string): Promise<RunView> {
  const run = await requireRun(viewer, id);
  if (!run.canManage)
    throw new Refusal(viewer.user ? "forbidden" : "signed-out", "Only the run's owner may change it.");
  return run;
}

/** A reason may quote the upload, with its credentials or with gold that is hidden here, so only its owner reads it. */
function failureView(failure: Failure, canManage: boolean): Failure {
  if (canManage) return withoutCredentials(failure);
  return { message: "Its owner can see why.", file: null, line: null, serverFault: failure.serverFault };
}

function scoringView(
  { viewer, hidden, benchmarks }: Context,
  scoring: Scoring & Grading,
  current: Scoring & Grading,
): ScoringView {
  const secrecy = secrecyOf(scoring, hidden, current);
  return {
    id: scoring.id,
    packId: packIdOf(scoring),
    createdAt: scoring.createdAt,
    hiddenKey: secrecy.hiddenKey,
    isCurrent: scoring.id === current.id,
    canSeeTasks: canSeeTasks(viewer, secrecy),
    benchmark: benchmarks.find(({ id }) => id === scoring.benchmark) ?? unlisted,
    manifest: withShortNames(Manifest.parse(scoring.manifest)),
    report: shownReport(RunReport.parse(scoring.report), secrecyFor(viewer, secrecy)),
  };
}

export type Sibling = Nameable & { id: string; baseline: string | null };

const readSiblings = remembered(async (viewer: Viewer, id: string, uploadId: string): Promise<Sibling[]> => {
  const runs = await catalog().run.findMany({
    where: { AND: [{ uploadId, id: { not: id } }, openableRuns(viewer)] },
    select: { id: true, current: { select: { system: true, baseline: true, parameters: true } } },
    orderBy: { createdAt: "asc" },
  });
  return runs.flatMap(({ id: sibling, current }) =>
    current ? { ...current, id: sibling, parameters: StoredParameters.parse(current.parameters) } : [],
  );
});

/** The other runs of the same upload that this viewer may open. */
export const siblingsOf = async (viewer: Viewer, { id, uploadId }: Pick<Run, "id" | "uploadId">): Promise<Sibling[]> =>
  readSiblings(await plainestViewer(viewer), id, uploadId);

/** The runs that `siblingsOf` lists, each as a full `RunView`. */
export async function siblingRuns(viewer: Viewer, { id, uploadId }: Pick<Run, "id" | "uploadId">): Promise<RunView[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [{ uploadId, id: { not: id }, currentId: { not: null } }, openableRuns(viewer)] },
    include: WITH_ORIGIN,
    orderBy: { createdAt: "asc" },
  });
  const context = await contextFor(viewer);
  return runs.map((run) => runView(context, run, run.current));
}

/** The run that a share link opens. */
export async function sharedRunId(token: string): Promise<string | null> {
  return (await catalog().run.findFirst({ where: sharedRuns([token]), select: { id: true } }))?.id ?? null;
}
