import { Baseline, type Figure } from "@/lib/core/bundle";
import { blurred } from "@/lib/core/secrecy";
import { meanDifference, subtract } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { type Contender, clustersOf, type Measure } from "./contender";
import { judgeOf, sameJudge } from "./judges";

/** How a baseline came to be used, in order of precedence. */
const PAIRING_REASONS = ["chosen", "same-upload", "reference", "same-owner"] as const;
export type PairingReason = (typeof PAIRING_REASONS)[number];

export type BaselineRun = { run: string; system: string; kind: Baseline; synthetic: boolean; isPublic: boolean };
export type Pairing = { baseline: Contender; kind: Baseline; reason: PairingReason };
export type Gain = Figure & { baseline: BaselineRun; reason: PairingReason; lengthsDiffer: boolean };

export const BASELINE_NAMES: Record<Baseline, string> = { "no-memory": "no memory", "full-history": "full history" };

export const baselineRun = ({ run, system, synthetic, isPublic }: Contender, kind: Baseline): BaselineRun => ({
  run,
  system,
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

/** Whether the owner may choose this baseline. A public run's gain never tells of a private run, nor rests on made-up data. */
export function canBeBaseline(contender: Contender, other: Contender): boolean {
  if (contender.baseline || contender.isControl || !other.baseline || other.isControl || other.blockedBy.length)
    return false;
  if ((contender.isPublic && !other.isPublic) || (other.synthetic && !contender.synthetic)) return false;
  return (
    sameModel(contender.reasoner, other.reasoner) &&
    Object.keys(contender.sums).some((id) => sameTasks(contender, other, id))
  );
}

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
  const precedence = ({ baseline, kind, reason }: Pairing): number =>
    4 * PAIRING_REASONS.indexOf(reason) + 2 * Baseline.options.indexOf(kind) + Number(baseline.mode !== contender.mode);
  const found = contenders
    .flatMap((baseline) => {
      const reason = canBeBaseline(contender, baseline) && reasonToPair(contender, baseline);
      return reason && baseline.baseline ? { baseline, kind: baseline.baseline, reason } : [];
    })
    .sort((a, b) => precedence(a) - precedence(b));
  return found.filter((pairing) => pairing === found.find(({ kind }) => kind === pairing.kind));
}

/** Null where the two were not graded alike on this measure. */
export function gainOver(contender: Contender, { baseline, kind, reason }: Pairing, measure: Measure): Gain | null {
  const [own, other] = [clustersOf(contender, measure), clustersOf(baseline, measure)];
  if (!own || !other || own.sums.length !== other.sums.length) return null;
  if (!sameTasks(contender, baseline, measure.metric.id)) return null;
  const judge = judgeOf(contender, measure);
  const vouchedFor = reason === "chosen" || reason === "same-upload";
  if (!sameJudge(judge, judgeOf(baseline, measure)) || (judge?.model === null && !vouchedFor)) return null;
  const gain = meanDifference(subtract(own, other), measure.metric.range);
  return {
    ...(contender.hiddenKey || baseline.hiddenKey ? blurred(gain) : gain),
    baseline: baselineRun(baseline, kind),
    reason,
    lengthsDiffer: rewardsBrevity(measure) && lengthsDiffer(contender.report, baseline.report),
  };
}
