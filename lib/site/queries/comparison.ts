import { type Benchmark, type Metric, type Track, trackOf } from "@/lib/core/benchmarks";
import type { Comparison, RunComparison } from "@/lib/core/comparison";
import { type Parameters, StoredParameters } from "@/lib/core/parameters";
import { compareSides, compareUploads, type Side, sharedMetrics } from "@/lib/local/comparison";
import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { Refusal } from "@/lib/site/store/refusal";
import { contendersByTrack } from "./board-contenders";
import type { Pins } from "./board-snapshots";
import { packOf } from "./pack";
import { findRun, type RunView, requireRun, type ScoringView, siblingsOf } from "./run";

export const MOST_COMPARED = 6;
/** The runs of one upload that a single request compares. */
const MOST_SIBLINGS = 50;

export type ComparedRun = RunView & { scoring: ScoringView };

/**
 * The runs that the viewer may open and that have been scored. To the viewer, the others do not exist.
 * With the `pins` of a permanent link, they have the scorings that it keeps.
 */
export async function comparedRuns(
  viewer: Viewer,
  ids: readonly string[],
  { most = MOST_COMPARED, pins }: { most?: number; pins?: Pins | null } = {},
): Promise<ComparedRun[]> {
  const wanted = pins ? ids.filter((id) => pins.scorings.has(id)) : ids;
  const runs = await Promise.all(wanted.slice(0, most).map((id) => findRun(viewer, id, pins?.scorings.get(id))));
  return runs.flatMap((run) => (run?.scoring ? { ...run, scoring: run.scoring } : []));
}

export async function sideOf(viewer: Viewer, run: ComparedRun): Promise<Side> {
  const { id, benchmark, report, canSeeTasks } = run.scoring;
  const listing = { ...run, run: run.id, scoring: id, isPublic: false };
  const contenders = await contendersByTrack(viewer, [listing]);
  return {
    id: run.id,
    scoring: id,
    part: run.part,
    system: report.system,
    benchmark,
    report,
    contenders: new Map([...contenders.values()].flat().map((contender) => [contender.report.track, contender])),
    pack: canSeeTasks ? await packOf(run) : null,
  };
}

/** `tracks` has the reference's, each with the metrics that some other run has too. */
export type Compared = { sides: Side[]; comparisons: RunComparison[]; tracks: { track: Track; metrics: Metric[] }[] };

/** Each of the other runs against the first, by `metric` where a track has it. */
export async function compareRuns(viewer: Viewer, runs: readonly ComparedRun[], metric?: string): Promise<Compared> {
  const sides = await Promise.all(runs.map((run) => sideOf(viewer, run)));
  const [reference, ...others] = sides;
  if (!reference) return { sides, comparisons: [], tracks: [] };
  const tracks = reference.report.tracks.flatMap(({ track: id }) => {
    const track = trackOf(reference.benchmark, id);
    const metrics = track ? others.flatMap((run) => sharedMetrics(reference, run, track)) : [];
    return track && metrics.length
      ? { track, metrics: [...new Map(metrics.map((one) => [one.id, one])).values()] }
      : [];
  });
  return { sides, comparisons: others.map((run) => compareSides(reference, run, metric)), tracks };
}

async function sidesFrom(viewer: Viewer, id: string, withSiblings: boolean): Promise<Side[]> {
  const run = await requireRun(viewer, id);
  if (!run.scoring) throw new Refusal("conflict", `Run ${id} has not been scored, so it cannot be compared.`);
  const siblings = withSiblings ? (await siblingsOf(viewer, run)).map((sibling) => sibling.id) : [];
  if (siblings.length >= MOST_SIBLINGS)
    throw new Refusal("conflict", `Uploads of up to ${MOST_SIBLINGS} runs can be compared whole. Compare single runs.`);
  const runs = [{ ...run, scoring: run.scoring }, ...(await comparedRuns(viewer, siblings, { most: MOST_SIBLINGS }))];
  return Promise.all(runs.map((one) => sideOf(viewer, one)));
}

export type ComparisonRequest = { runs: [reference: string, run: string]; metric?: string; siblings: boolean };

export async function comparisonReply(
  viewer: Viewer,
  { runs, metric, siblings }: ComparisonRequest,
): Promise<Comparison> {
  const [references = [], sides = []] = await Promise.all(runs.map((id) => sidesFrom(viewer, id, siblings)));
  return compareUploads(references, sides, metric);
}

export type Candidate = {
  id: string;
  system: string;
  parameters: Parameters;
  reasoner: string | null;
  benchmark: string | null;
  synthetic: boolean;
};

/** The newest runs that could be added: those of one benchmark, once a first run has settled which. */
export async function candidateRuns(viewer: Viewer, benchmark?: Benchmark["id"] | null): Promise<Candidate[]> {
  const runs = await catalog().run.findMany({
    where: { AND: [listedRuns(viewer), { current: { is: { benchmark } } }] },
    select: {
      id: true,
      current: { select: { system: true, reasoner: true, benchmark: true, synthetic: true, parameters: true } },
    },
    orderBy: { createdAt: "desc" },
    take: 300,
  });
  return runs.flatMap(({ id, current }) =>
    current ? { id, ...current, parameters: StoredParameters.parse(current.parameters) } : [],
  );
}
