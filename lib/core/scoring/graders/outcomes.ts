import type { Notice, Result, Verdict } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";
import { redoChecks } from "./conduct";
import type { Grade, Grader } from "./grader";

const RUBRIC_TOP = 5;
const SUCCESS_TOLERANCE = 1e-6;

const fromUpload = (grade: (result: Result) => Grade | null): Grader => ({ basis: "upload", usesGold: false, grade });

/** A rubric gives a measure for each dimension, and their mean as its score. */
export function gradeVerdict(verdict: Verdict | undefined): Grade | null {
  if (verdict === undefined) return null;
  if (typeof verdict !== "object") return { measures: { score: Number(verdict) } };
  const dimensions = Object.entries(verdict).map(([name, mark]) => [name.toLowerCase(), mark / RUBRIC_TOP] as const);
  const score = mean(dimensions.map(([, share]) => share));
  return score === null ? null : { measures: { ...Object.fromEntries(dimensions), score } };
}

export const judge: Grader = fromUpload(({ verdict }) => gradeVerdict(verdict));

/** Where the upload lists the checks that count, the reward is redone from them. */
export const reward: Grader = fromUpload((result) => {
  const { task, reward: stated } = result;
  const { checks, notice: remark } = redoChecks(result);
  const counted = checks.filter(({ counts }) => counts !== false);
  const score = counted.length ? Number(counted.every(({ passed }) => passed)) : stated;
  if (score === undefined) return null;
  const measures = { score, success: Number(score >= 1 - SUCCESS_TOLERANCE) };
  if (stated === undefined || Math.abs(stated - score) <= SUCCESS_TOLERANCE) return { measures, notice: remark };
  const failed = counted.find(({ passed }) => !passed);
  const notice: Notice = {
    code: "reward-mismatch",
    severity: "error",
    message: `Task "${task}" states a reward of ${stated}, but its own checks give ${score}${failed ? ` (failed: ${failed.name})` : ""}.`,
    remedy: "Upload the files as the harness wrote them.",
  };
  return { measures, notice };
});

/** Figures that only the harness can know. A metric picks its own by `measure`. */
export const recorded: Grader = fromUpload(({ measures }) => (measures ? { measures } : null));

/** Where the upload states none, the pipeline takes it from the episode's steps. */
export const compression: Grader = fromUpload(({ measures }) =>
  measures?.compression === undefined ? null : { measures: { score: measures.compression } },
);
