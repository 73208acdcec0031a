import type { EntropyAnalysis } from "@/lib/core/entropy/analysis";
import { namerOf } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Viewer } from "@/lib/site/auth/access";
import { comparedRuns } from "./comparison";
import { findEntropy } from "./entropy";
import { MOST_EXPERIMENT_RUNS } from "./experiment";

/** More curves than this cannot be told apart, and each takes a pass over its run's tasks. */
export const MOST_CURVES = 12;

export type ProbedRun = { run: string; name: string; analysis: EntropyAnalysis };
/** Runs whose entropies are on one scale, as far as is known. `model` is null for those that name none. */
export type ProbeGroup = { model: string | null; recomputed: boolean; runs: ProbedRun[] };

/** The first of these runs that have entropies on a track, by probe model. `leftOut` counts those that may have more. */
export async function probeGroups(
  viewer: Viewer,
  ids: readonly string[],
  track: string,
): Promise<{ groups: ProbeGroup[]; leftOut: number }> {
  const runs = await comparedRuns(viewer, ids, { most: MOST_EXPERIMENT_RUNS });
  const candidates = runs.filter(({ scoring }) => scoring.canSeeTasks && scoring.report.hasEntropy !== false);
  const probed = [];
  for (const run of candidates.slice(0, MOST_CURVES)) {
    const analysis = (await findEntropy(run, track))?.analysis;
    const { report, manifest } = run.scoring;
    // Two curves may differ only in their reasoner or anchor question, so those count as parameters when they are named.
    const parameters = {
      reasoner: report.reasoner ?? "none",
      anchor: manifest.probe?.question ?? "none",
      ...report.parameters,
    };
    if (analysis)
      probed.push({ run: run.id, system: report.system, parameters, model: manifest.probe?.model, analysis });
  }
  const nameOf = namerOf(probed);
  const scales = groupBy(
    probed,
    ({ model, analysis }) => `${analysis.provenance.recomputed} ${model?.toLowerCase() ?? ""}`,
  );
  const groups = Array.from(scales.values(), (group) => ({
    model: group[0]?.model ?? null,
    recomputed: group[0]?.analysis.provenance.recomputed ?? false,
    runs: group.map((one) => ({ run: one.run, name: nameOf(one), analysis: one.analysis })),
  }));
  return { groups, leftOut: Math.max(0, candidates.length - MOST_CURVES) };
}
