import type { Figure } from "@/lib/core/bundle";
import type { Range } from "@/lib/core/stats";
import { type CurvePoint, meanCurve } from "./curves";
import {
  type ChangePoint,
  type ConfidentlyWrong,
  changeAgainstOutcome,
  confidentlyWrong,
  failureAuroc,
} from "./outcomes";
import type { ProbedTrack, Provenance } from "./probed";
import { largestRises, type Rise } from "./rises";
import { bestOfNByEntropy, type Picks, type TrialGroup, tellingGroup } from "./trials";

export type { CurvePoint } from "./curves";
export { type Asked, type Curve, type ProbedTrack, type Provenance, probedTrack } from "./probed";
export type { Rise } from "./rises";
export { type Picks, signalsOf, type TrialGroup, trialGroups } from "./trials";

const RISES = 10;
const MOST_POINTS = 400;

/** Counts are of trials of tasks. */
export type EntropyAnalysis = {
  provenance: Provenance;
  passed: number;
  failed: number;
  /** Over all tasks, passed or not. */
  curve: CurvePoint[];
  curves: Record<"passed" | "failed", CurvePoint[]>;
  /** `r` is over all `clusters`, of which `points` may be an even sample. */
  change: { r: Figure | null; clusters: number; points: ChangePoint[] };
  auroc: Figure | null;
  rises: Rise[];
  confidentlyWrong: ConfidentlyWrong;
  /** Null unless some task has several trials. */
  trials: { picks: Picks; example: TrialGroup } | null;
};

/** One track of one run, so all values come from one probe. `range` is that of its headline metric. */
export function analyseEntropy(track: ProbedTrack, range: Range | null): EntropyAnalysis {
  const { tasks, provenance } = track;
  const [passed, failed] = [tasks.filter((task) => !task.failed), tasks.filter((task) => task.failed)];
  const { r, points } = changeAgainstOutcome(tasks);
  const stride = Math.ceil(points.length / MOST_POINTS);
  const example = tellingGroup(track);
  return {
    provenance,
    passed: passed.length,
    failed: failed.length,
    curve: meanCurve(tasks),
    curves: { passed: meanCurve(passed), failed: meanCurve(failed) },
    change: { r, clusters: points.length, points: points.filter((_, at) => at % stride === 0) },
    auroc: failureAuroc(tasks),
    rises: largestRises(track, RISES),
    confidentlyWrong: confidentlyWrong(tasks),
    trials: example && { picks: bestOfNByEntropy(tasks, range), example },
  };
}
