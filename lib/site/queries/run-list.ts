import { type Benchmark, headlineMetricOf, type Metric, trackOf, unlisted } from "@/lib/core/benchmarks";
import { type Baseline, Declared, type Figure, RunReport, type Trust } from "@/lib/core/bundle";
import type { Parameters } from "@/lib/core/parameters";
import { secrecyOf, shownReport } from "@/lib/core/secrecy";
import type { RunsQuery, RunsReply } from "@/lib/site/api/runs";
import { requireMember, type Viewer } from "@/lib/site/auth/access";
import { type Marks, PUBLIC_RUNS, visibilityOf } from "@/lib/site/publication";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type Prisma, type Run } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import { containing, type Listed, pageOf } from "./listing";
import { GRADED_TRACKS, hiddenKeys, secrecyFor } from "./secrecy";

export type Headline = Figure & { track: string; trackName: string; metric: Metric; trust: Trust; complete: boolean };

export type ListedRun = Pick<Run, "id" | "createdAt" | keyof Marks> & {
  system: string;
  reasoner: string | null;
  parameters: Parameters;
  benchmark: Pick<Benchmark, "id" | "name"> | null;
  baseline: Baseline | null;
  synthetic: boolean;
  owner: string;
  headlines: Headline[];
};

/** Each track's figure on its headline metric. */
export function headlinesOf(benchmark: Benchmark, { tracks }: RunReport): Headline[] {
  return tracks.flatMap(({ track, metrics, expected }) => {
    const metric = headlineMetricOf(benchmark, track);
    const figure = metric && metrics[metric.id];
    if (!figure) return [];
    const { value, low, high, n, trust } = figure;
    return {
      track,
      trackName: trackOf(benchmark, track)?.name ?? track,
      metric,
      value,
      low,
      high,
      n,
      trust,
      complete: n >= (expected ?? 0),
    };
  });
}

function mentioning(word: string, isOwn: boolean): Prisma.RunWhereInput {
  const text = containing(word);
  const names = [{ system: text }, { reasoner: text }, { organization: text }, { benchmark: text }];
  return { OR: [{ current: { OR: names } }, isOwn ? { upload: { filename: text } } : { owner: { name: text } }] };
}

/** The public runs or the viewer's own, newest first. */
export const listRuns = remembered(async (viewer: Viewer, query: RunsQuery): Promise<Listed<ListedRun>> => {
  const { mine, q, benchmark } = query;
  const scope = mine ? { ownerId: requireMember(viewer).id } : PUBLIC_RUNS;
  const words = q?.match(/\S+/g)?.slice(0, 8) ?? [];
  const where = {
    AND: [scope, benchmark ? { current: { benchmark } } : {}, ...words.map((word) => mentioning(word, mine))],
  };
  const [total, runs, benchmarks, hidden] = await Promise.all([
    catalog().run.count({ where }),
    catalog().run.findMany({
      where,
      include: {
        owner: { select: { name: true } },
        upload: { select: { filename: true } },
        current: { omit: { manifest: true }, include: { tracks: GRADED_TRACKS } },
      },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      ...pageOf(query),
    }),
    siteBenchmarks(),
    hiddenKeys(),
  ]);
  const rows = runs.map(({ current, owner, upload, ...run }): ListedRun => {
    const { id, status, createdAt, publishedAt, withdrawnAt, takenDownAt, supersededById, currentId } = run;
    const known = benchmarks.find((candidate) => candidate.id === current?.benchmark);
    const report =
      current && shownReport(RunReport.parse(current.report), secrecyFor(viewer, secrecyOf(current, hidden)));
    return {
      id,
      status,
      createdAt,
      publishedAt,
      withdrawnAt,
      takenDownAt,
      supersededById,
      currentId,
      owner: owner.name,
      system: report?.system ?? Declared.parse(run.declared).system ?? upload.filename,
      reasoner: report?.reasoner ?? null,
      parameters: report?.parameters ?? {},
      benchmark: known ? { id: known.id, name: known.name } : null,
      baseline: report?.baseline ?? null,
      synthetic: report?.synthetic ?? false,
      headlines: report ? headlinesOf(known ?? unlisted, report) : [],
    };
  });
  return { total, rows };
});

/** A listed run as the API tells of it. */
export function runRow(run: ListedRun): RunsReply["runs"][number] {
  const { id, system, reasoner, parameters, baseline, synthetic, owner, status } = run;
  return {
    id,
    system,
    reasoner,
    parameters,
    benchmark: run.benchmark?.id ?? null,
    baseline,
    synthetic,
    owner,
    status,
    visibility: visibilityOf(run),
    createdAt: run.createdAt.toISOString(),
    headlines: run.headlines.map(({ trackName: _name, trust: _trust, metric, ...figure }) => ({
      ...figure,
      metric: metric.id,
    })),
  };
}
