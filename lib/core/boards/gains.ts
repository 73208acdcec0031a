import { Baseline, type Figure } from "@/lib/core/bundle";
import { blurred } from "@/lib/core/secrecy/hidden-key";
import { meanDifference, subtract } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { clustersOf, type Entry, type Measure } from "./entry";
import { judgeOf, sameJudge } from "./judges";

/** How a baseline came to be used, in order of precedence. */
const GROUNDS = ["chosen", "same-upload", "reference", "same-owner"] as const;
export type Ground = (typeof GROUNDS)[number];

export type BaselineRun = { run: string; system: string; kind: Baseline; synthetic: boolean; isPublic: boolean };
export type Pairing = { baseline: Entry; kind: Baseline; ground: Ground };
export type Gain = Figure & { baseline: BaselineRun; ground: Ground; lengthsDiffer: boolean };

export const BASELINE_NAMES: Record<Baseline, string> = { "no-memory": "no memory", "full-history": "full history" };

export const baselineRun = ({ run, system, synthetic, isPublic }: Entry, kind: Baseline): BaselineRun => ({
  run,
  system,
  kind,
  synthetic,
  isPublic,
});

/** Model names are typed by hand, in either case. */
export const sameModel = (a: string | null, b: string | null): boolean => a?.toLowerCase() === b?.toLowerCase();

function sameTasks(entry: Entry, other: Entry, metric: string): boolean {
  const taskSet = entry.sums[metric]?.taskSet;
  return taskSet !== undefined && taskSet === other.sums[metric]?.taskSet && entry.keyVersion === other.keyVersion;
}

/** Whether the owner may choose this baseline. A public run's gain never tells of a private run, nor rests on made-up data. */
export function canBeBaseline(entry: Entry, other: Entry): boolean {
  if (entry.baseline || entry.isControl || !other.baseline || other.isControl || other.blockedBy.length) return false;
  if ((entry.isPublic && !other.isPublic) || (other.synthetic && !entry.synthetic)) return false;
  return sameModel(entry.reasoner, other.reasoner) && Object.keys(entry.sums).some((id) => sameTasks(entry, other, id));
}

function groundOf(entry: Entry, other: Entry): Ground | null {
  if (entry.baselineRunId === other.run) return "chosen";
  if (entry.uploadId === other.uploadId) return "same-upload";
  // Two runs that name no reasoner are not known to share one.
  if (entry.reasoner === null || entry.mode !== other.mode) return null;
  if (other.isReference) return "reference";
  return entry.ownerId === other.ownerId ? "same-owner" : null;
}

/** At most one baseline of each kind, the best-grounded first. `entries` are newest first, which settles ties. */
export function pairingsOf(entry: Entry, entries: readonly Entry[]): Pairing[] {
  const precedence = ({ baseline, kind, ground }: Pairing): number =>
    4 * GROUNDS.indexOf(ground) + 2 * Baseline.options.indexOf(kind) + Number(baseline.mode !== entry.mode);
  const found = entries
    .flatMap((baseline) => {
      const ground = canBeBaseline(entry, baseline) && groundOf(entry, baseline);
      return ground && baseline.baseline ? { baseline, kind: baseline.baseline, ground } : [];
    })
    .sort((a, b) => precedence(a) - precedence(b));
  return found.filter((pairing) => pairing === found.find(({ kind }) => kind === pairing.kind));
}

/** Null where the two were not graded alike on this measure. */
export function gainOver(entry: Entry, { baseline, kind, ground }: Pairing, measure: Measure): Gain | null {
  const [own, other] = [clustersOf(entry, measure), clustersOf(baseline, measure)];
  if (!own || !other || own.sums.length !== other.sums.length) return null;
  if (!sameTasks(entry, baseline, measure.metric.id)) return null;
  const judge = judgeOf(entry, measure);
  const vouchedFor = ground === "chosen" || ground === "same-upload";
  if (!sameJudge(judge, judgeOf(baseline, measure)) || (judge?.model === null && !vouchedFor)) return null;
  const gain = meanDifference(subtract(own, other), measure.metric.range);
  return {
    ...(entry.hiddenKey || baseline.hiddenKey ? blurred(gain) : gain),
    baseline: baselineRun(baseline, kind),
    ground,
    lengthsDiffer: rewardsBrevity(measure) && lengthsDiffer(entry.report, baseline.report),
  };
}
