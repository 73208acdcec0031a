import { canManageRun, canSeeTasks, openableRuns, type Viewer } from "@/lib/auth/access";
import { veilReport } from "@/lib/auth/hidden-key";
import { type Benchmark, unlisted } from "@/lib/benchmarks";
import { Declared, Manifest, RunReport } from "@/lib/bundle";
import { siteBenchmarks } from "@/lib/store/benchmarks";
import { catalog, type Run, type Scoring } from "@/lib/store/catalog";
import { Failure } from "@/lib/store/queue";
import { Refusal } from "@/lib/store/refusal";

export type ScoringView = Pick<Scoring, "id" | "createdAt" | "hiddenKey"> & {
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
  owner: string;
  filename: string;
  bytes: number;
  declared: Declared;
  failure: Failure | null;
  /** Null until the run has been scored once. */
  scoring: ScoringView | null;
};

/** A run with its current scoring, or an older one. Null if there is none that this viewer may open. */
export async function findRun(viewer: Viewer, id: string, scoringId?: string): Promise<RunView | null> {
  const found = await catalog().run.findFirst({
    where: { AND: [{ id }, openableRuns(viewer)] },
    include: { owner: { select: { name: true } }, upload: true, current: true },
  });
  if (!found) return null;
  const { owner, upload, current, declared, failure, shareToken: _shareToken, ...run } = found;
  const scoring = scoringId ? await catalog().scoring.findFirst({ where: { id: scoringId, runId: id } }) : current;
  if (scoringId && !scoring) return null;
  return {
    ...run,
    canManage: canManageRun(viewer, run),
    owner: owner.name,
    filename: upload.filename,
    bytes: Number(upload.bytes),
    declared: Declared.parse(declared),
    failure: failure ? Failure.parse(failure) : null,
    scoring: scoring && (await scoringView(viewer, scoring, scoring.id === run.currentId)),
  };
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

async function scoringView(viewer: Viewer, scoring: Scoring, isCurrent: boolean): Promise<ScoringView> {
  const open = canSeeTasks(viewer, scoring);
  const report = RunReport.parse(scoring.report);
  return {
    id: scoring.id,
    createdAt: scoring.createdAt,
    hiddenKey: scoring.hiddenKey,
    isCurrent,
    canSeeTasks: open,
    benchmark: (await siteBenchmarks()).find(({ id }) => id === scoring.benchmark) ?? unlisted,
    manifest: Manifest.parse(scoring.manifest),
    report: open ? report : veilReport(report),
  };
}

export type Sibling = { id: string; system: string; baseline: string | null };

/** The other runs of the same upload that this viewer may open. */
export async function siblingsOf(viewer: Viewer, { id, uploadId }: Pick<Run, "id" | "uploadId">): Promise<Sibling[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [{ uploadId, id: { not: id } }, openableRuns(viewer)] },
    select: { id: true, current: { select: { system: true, baseline: true } } },
    orderBy: { createdAt: "asc" },
  });
  return runs.flatMap((run) => (run.current ? { id: run.id, ...run.current } : []));
}
