import { SERVER_JUDGE } from "@/lib/benchmarks/server-judge";
import type { Entry, Measure } from "./entry";

export { SERVER_JUDGE };

/** `model` is null where the upload does not name its judge. */
export type Judge = { model: string | null; prompt: string | null };

type Judged = Pick<Entry, "judge" | "judgePrompt" | "keyVersion" | "report">;

/** Whose verdicts a run's figure rests on. Null if it rests on none. */
export function judgeOf(entry: Judged, { track, metric }: Pick<Measure, "track" | "metric">): Judge | null {
  if (metric.id === SERVER_JUDGE) return entry.report.metrics[metric.id]?.judge ?? null;
  if (entry.report.metrics[metric.id]?.trust === "rescored") return null;
  const grader = metric.grader ?? track.grader;
  // A key may hand single tasks to a judge, which is why a figure of a rule-graded track was not rescored.
  const inPart = !metric.grader && grader !== "reward" && entry.keyVersion !== null && entry.judge !== null;
  return grader === "judge" || inPart ? { model: entry.judge, prompt: entry.judgePrompt } : null;
}

export const sameJudge = (a: Judge | null, b: Judge | null): boolean =>
  a?.model === b?.model && a?.prompt === b?.prompt;

export function describeJudge({ model, prompt }: Judge): string {
  // An upload's prompt is known by its hash, and the server's by a version.
  const name = prompt?.includes("/") ? prompt : prompt?.slice(0, 6);
  return model === null ? "an unnamed judge" : `${model}${name ? ` (prompt ${name})` : ""}`;
}
