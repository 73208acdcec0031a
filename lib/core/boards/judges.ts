import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import { MATCH, UPLOADED_JUDGE } from "@/lib/core/benchmarks/stand-in";
import { IMPLAUSIBLE_VERDICTS } from "@/lib/core/scoring/integrity/codes";
import { type Contender, figureOf, type Measure } from "./contender";

export { MATCH, SERVER_JUDGE, UPLOADED_JUDGE };

/** `model` is null where the upload does not name its judge. */
export type Judge = { model: string | null; prompt: string | null };

type Judged = Pick<Contender, "judge" | "judgePrompt" | "report">;

/** Whose verdicts a run's figure rests on. Null if it rests on none. */
export function judgeOf(contender: Judged, { track, metric }: Pick<Measure, "track" | "metric">): Judge | null {
  const figure = contender.report.metrics[metric.id];
  if (metric.id === SERVER_JUDGE) return figure?.judge ?? null;
  if (figure?.trust === "rescored") return null;
  // Single tasks of a rule-graded track may be handed to a judge too.
  return (metric.grader ?? track.grader) === "judge" || figure?.byVerdicts
    ? { model: contender.judge, prompt: contender.judgePrompt }
    : null;
}

/** Whether a run's figure rests on uploaded verdicts that accept refusals, blanks or error messages. */
export const hasImplausibleVerdicts = (contender: Contender, measure: Pick<Measure, "track" | "metric">): boolean =>
  contender.blockedBy.includes(IMPLAUSIBLE_VERDICTS) &&
  measure.metric.id !== SERVER_JUDGE &&
  judgeOf(contender, measure) !== null;

/** The share that a run's own judge accepts, minus the share that `match` does. Null unless both graded the same tasks. */
export function leniencyOf(contender: Contender, ability?: string): number | null {
  const [judged, matched] = [figureOf(contender, UPLOADED_JUDGE, ability), figureOf(contender, MATCH, ability)];
  const sameTasks = contender.sums[UPLOADED_JUDGE]?.taskSet === contender.sums[MATCH]?.taskSet;
  return judged && matched && sameTasks ? judged.value - matched.value : null;
}

export const sameJudge = (a: Judge | null, b: Judge | null): boolean =>
  a?.model === b?.model && a?.prompt === b?.prompt;

export function describeJudge({ model, prompt }: Judge): string {
  // An upload's prompt is known by its hash, and the server's by a version.
  const name = prompt?.includes("/") ? prompt : prompt?.slice(0, 6);
  return model === null ? "an unnamed judge" : `${model}${name ? ` (prompt ${name})` : ""}`;
}
