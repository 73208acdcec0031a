import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import type { Contender, Measure } from "./contender";

export { SERVER_JUDGE };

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

export const sameJudge = (a: Judge | null, b: Judge | null): boolean =>
  a?.model === b?.model && a?.prompt === b?.prompt;

export function describeJudge({ model, prompt }: Judge): string {
  // An upload's prompt is known by its hash, and the server's by a version.
  const name = prompt?.includes("/") ? prompt : prompt?.slice(0, 6);
  return model === null ? "an unnamed judge" : `${model}${name ? ` (prompt ${name})` : ""}`;
}
