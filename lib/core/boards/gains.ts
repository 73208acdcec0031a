import { metricsOf } from "@/lib/core/benchmarks";
import { Baseline, type Figure, type TrackReport } from "@/lib/core/bundle";
import type { Nameable } from "@/lib/core/parameters";
import { blurred } from "@/lib/core/secrecy";
import { meanDifference, subtract } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { type Contender, clustersOf, errorsOf, type Measure } from "./contender";
import { hasImplausibleVerdicts, judgeOf, sameJudge } from "./judges";

/** How a baseline came to be used, in order of precedence. */
const PAIRING_REASONS = ["chosen", "same-upload", "reference", "same-owner"] as const;
export type PairingReason = (typeof PAIRING_REASONS)[number];

export type BaselineRun = Nameable & { run: string; kind: Baseline; synthetic: boolean; isPublic: boolean };
export type Pairing = { baseline: Contender; kind: Baseline; reason: PairingReason };
export type Gain = Figure & { baseline: BaselineRun; reason: PairingReason; lengthsDiffer: boolean };

export const BASELINE_NAMES: Record<Baseline, string> = { "no-memory": "no memory", "full-history": "full history" };

export const baselineRun = (
  { run, system, parameters, synthetic, isPublic }: Contender,
  kind: Baseline,
): BaselineRun => ({
  run,
  system,
  parameters,
  kind,
  synthetic,
  isPublic,
});

/** Model names are typed by hand, in either case. */
export const sameModel = (a: string | null, b: string | null): boolean => a?.toLowerCase() === b?.toLowerCase();

function sameTasks(contender: Contender, other: Contender, metric: string): boolean {
  const taskSet = contender.sums[metric]?.taskSet;
  return taskSet !== undefined && taskSet === other.sums[metric]?.taskSet && contender.keyVersion === other.keyVersion;
}

/** Why one run cannot be measured against another. A public run's gain never tells of a private run, nor rests on made-up data. */
export function whyNoBaseline(contender: Contender, other: Contender): string | null {
  if (contender.baseline || !other.baseline) return "A gain is that of a memory system over a baseline.";
  if (contender.isControl || other.isControl) return "A control has no gain, and gives none.";
  if (errorsOf(other).length) return "It has an error finding.";
  if (contender.isPublic && !other.isPublic) return "It is private.";
  if (other.synthetic && !contender.synthetic) return "It is synthetic, and the run is not.";
  if (!sameModel(contender.reasoner, other.reasoner))
    return `Its reasoner is ${other.reasoner ?? "not named"}, and the run's is ${contender.reasoner ?? "not named"}.`;
  return Object.keys(contender.sums).some((id) => sameTasks(contender, other, id)) ? null : "It has other tasks.";
}

/** Whether the owner may choose this baseline. */
export const canBeBaseline = (contender: Contender, other: Contender): boolean => !whyNoBaseline(contender, other);

function reasonToPair(contender: Contender, other: Contender): PairingReason | null {
  if (contender.baselineRunId === other.run) return "chosen";
  if (contender.uploadId === other.uploadId) return "same-upload";
  // Two runs that name no reasoner are not known to share one.
  if (contender.reasoner === null || contender.mode !== other.mode) return null;
  if (other.isReference) return "reference";
  return contender.ownerId === other.ownerId ? "same-owner" : null;
}

/** At most one baseline of each kind, in the order of their reasons. `contenders` are newest first, which settles ties. */
export function pairingsOf(contender: Contender, contenders: readonly Contender[]): Pairing[] {
  const byPrecedence = (a: Pairing, b: Pairing): number =>
    PAIRING_REASONS.indexOf(a.reason) - PAIRING_REASONS.indexOf(b.reason) ||
    Baseline.options.indexOf(a.kind) - Baseline.options.indexOf(b.kind) ||
    Number(a.baseline.mode !== contender.mode) - Number(b.baseline.mode !== contender.mode);
  const found = contenders
    .flatMap((baseline) => {
      const reason = reasonToPair(contender, baseline);
      return reason && baseline.baseline && canBeBaseline(contender, baseline)
        ? { baseline, kind: baseline.baseline, reason }
        : [];
    })
    .sort(byPrecedence);
  return found.filter((pairing) => pairing === found.find(({ kind }) => kind === pairing.kind));
}

/** Null where the two were not graded alike on this measure. */
export function gainOver(contender: Contender, { baseline, kind, reason }: Pairing, measure: Measure): Gain | null {
  const [own, other] = [clustersOf(contender, measure), clustersOf(baseline, measure)];
  if (!own || !other || own.sums.length !== other.sums.length) return null;
  if (!sameTasks(contender, baseline, measure.metric.id)) return null;
  if (hasImplausibleVerdicts(contender, measure) || hasImplausibleVerdicts(baseline, measure)) return null;
  const judge = judgeOf(contender, measure);
  const vouchedFor = reason === "chosen" || reason === "same-upload";
  if (!sameJudge(judge, judgeOf(baseline, measure)) || (judge?.model === null && !vouchedFor)) return null;
  const gain = meanDifference(subtract(own, other), measure.metric.range);
  return {
    ...(contender.hiddenKey || baseline.hiddenKey ? blurred(gain) : gain),
    baseline: baselineRun(baseline, kind),
    reason,
    lengthsDiffer: rewardsBrevity(measure) && lengthsDiffer(contender.report, baseline.report, measure.ability),
  };
}

/** A run's metrics as its report has them, each with its gain over one baseline. The CLI and the API both give this. */
export function metricsWithGains(
  contender: Contender,
  pairing: Pairing | undefined,
  { benchmark, track }: Pick<Measure, "benchmark" | "track">,
): TrackReport["metrics"] {
  return Object.fromEntries(
    metricsOf(benchmark, track, [contender.report]).flatMap((metric) => {
      const report = contender.report.metrics[metric.id];
      const gain = pairing && gainOver(contender, pairing, { benchmark, track, metric });
      const estimate = gain ? { value: gain.value, low: gain.low, high: gain.high } : null;
      return report ? [[metric.id, { ...report, gain: estimate }]] : [];
    }),
  );
}
