import { type Benchmark, metricsOf, trackOf, unlisted } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import { lengthsDiffer, rewardsBrevity } from "@/lib/core/boards/answer-length";
import { sameModel } from "@/lib/core/boards/gains";
import { judgeOf } from "@/lib/core/boards/judges";
import { Baseline, type Finding, type TrackReport } from "@/lib/core/bundle";
import type { TaskValue, TrackSummary } from "@/lib/core/scoring";
import { differencesOf, meanDifference, sharedTasks } from "@/lib/core/stats";
import type { ScoredRun } from "./score-upload";

/** `gainOver` names the baseline behind the gains in its report. */
export type LocalRun<Pack = string> = ScoredRun<Pack> & { gainOver?: { system: string; kind: Baseline | null } };

type Warn = (code: string, message: string, remedy: string, track?: string) => void;
type AnyRun = ScoredRun<unknown>;
type Pair = { run: AnyRun; baseline: AnyRun; benchmark: Benchmark; warn: Warn };

const scoresOf = (values: readonly TaskValue[]): { task: string; cluster: string; value: number }[] =>
  values.map(({ task, cluster, value }) => ({ task: task.task, cluster, value }));

/** What one of them leaves unsaid is taken to be the same, since the user has put the two together. */
const clash = (a: string | null | undefined, b: string | null | undefined): boolean =>
  Boolean(a && b && !sameModel(a, b));

function trackWithGains(own: TrackSummary, { run, baseline, benchmark, warn }: Pair): TrackReport {
  const { report } = own;
  const track = trackOf(benchmark, report.track);
  const other = baseline.tracks.find((summary) => summary.report.track === report.track);
  if (!track || !other) return report;
  const judged = { judge: run.report.judge, judgePrompt: null, report };
  const judgesClash =
    clash(run.report.judge, baseline.report.judge) ||
    clash(run.manifest.judge?.prompt, baseline.manifest.judge?.prompt);
  const metrics = { ...report.metrics };
  for (const metric of metricsOf(benchmark, track)) {
    const [figure, mine, theirs] = [metrics[metric.id], own.metrics[metric.id], other.metrics[metric.id]];
    if (!figure || !mine || !theirs) continue;
    if (judgesClash && metric.id !== SERVER_JUDGE && judgeOf(judged, { track, metric })) {
      const message = `The baseline had another judge, so ${metric.id} has no gain.`;
      warn("baseline-mismatch", message, "Judge both runs with the same model and prompt.", track.id);
      continue;
    }
    const shared = sharedTasks(scoresOf(mine.values), scoresOf(theirs.values));
    const isWhole = shared.length === mine.values.length && shared.length === theirs.values.length;
    // Only a mean can be taken over some of its tasks.
    if (shared.length === 0 || (!isWhole && metric.aggregation !== "mean")) continue;
    const { value, low, high } = meanDifference(differencesOf(shared), metric.range);
    metrics[metric.id] = { ...figure, gain: { value, low, high } };
    if (shared.length < mine.values.length && metric.listed) {
      const message = `The gain in ${metric.id} is over the ${shared.length} of ${mine.values.length} tasks that the baseline has too.`;
      warn("gain-on-shared-tasks", message, "Run the baseline on the same tasks.", track.id);
    }
    if (rewardsBrevity({ track, metric }) && lengthsDiffer(report, other.report)) {
      const message = `The baseline's answers differ over twofold in length, so the gain in ${metric.id} may measure brevity.`;
      warn("lengths-differ", message, "Read it beside a metric that does not punish length.", track.id);
    }
  }
  return { ...report, metrics };
}

function measuredAgainst<Pack>(
  run: ScoredRun<Pack>,
  baseline: AnyRun,
  benchmarks: readonly Benchmark[],
): LocalRun<Pack> {
  const findings: Finding[] = [...run.report.findings];
  const warn: Warn = (code, message, remedy, track) => {
    findings.push({ code, severity: "warning", message, remedy, track: track ?? null, file: null, line: null });
  };
  const { reasoner, system, baseline: kind } = baseline.report;
  if (clash(run.report.reasoner, reasoner)) {
    const message = `The baseline's reasoner is ${reasoner}, and the run's is ${run.report.reasoner}, so there is no gain.`;
    warn("baseline-mismatch", message, "Give a baseline with the same reasoner.");
    return { ...run, report: { ...run.report, findings } };
  }
  const benchmark = benchmarks.find(({ id }) => id === run.report.benchmark) ?? unlisted;
  const tracks =
    run.report.benchmark === baseline.report.benchmark
      ? run.tracks.map((own) => trackWithGains(own, { run, baseline, benchmark, warn }))
      : run.report.tracks;
  if (!tracks.some(({ metrics }) => Object.values(metrics).some(({ gain }) => gain))) {
    const message = `The run and its baseline, ${system}, were not graded alike on any task, so there is no gain.`;
    warn("baseline-mismatch", message, "Give a baseline on the same benchmark and tasks.");
    return { ...run, report: { ...run.report, findings } };
  }
  return { ...run, report: { ...run.report, tracks, findings }, gainOver: { system, kind } };
}

/** Fills in the gains of an upload's runs: over `against` if it is given, else over a baseline among them. */
export function withGains<Pack>(
  runs: readonly ScoredRun<Pack>[],
  against: readonly AnyRun[] | null,
  benchmarks: readonly Benchmark[],
): LocalRun<Pack>[] {
  const marked = Baseline.options.flatMap((kind) => (against ?? runs).filter(({ report }) => report.baseline === kind));
  const candidates = marked.length ? marked : (against ?? []);
  return runs.map((run, position) => {
    if (run.report.baseline && !(against && position === 0)) return run;
    const sharesTrack = ({ tracks }: AnyRun): boolean =>
      tracks.some(({ report }) => run.report.tracks.some(({ track }) => track === report.track));
    const alike = candidates.filter(
      (other) => sharesTrack(other) && !clash(other.report.reasoner, run.report.reasoner),
    );
    const baseline =
      alike.find(({ report }) => report.mode === run.report.mode) ?? alike[0] ?? (against && candidates[0]);
    return baseline ? measuredAgainst(run, baseline, benchmarks) : run;
  });
}
