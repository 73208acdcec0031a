import type { ClaimReport, Notice, TrackReport } from "@/lib/core/bundle";

/** A claim about answers from a run that has none, and only retrieved. */
export function recallAsAccuracy(
  { track, metric, claimed, recomputed }: ClaimReport,
  tracks: readonly TrackReport[],
): Notice | null {
  const report = tracks.find((candidate) => candidate.track === track);
  const recall = report?.metrics.recall;
  if (recomputed !== null || !recall || report.answerWords !== null || metric === "recall") return null;
  return {
    code: "recall-as-accuracy",
    severity: "error",
    track,
    message: `The upload claims ${claimed} for ${metric}, but holds no answers. Its retrieval finds ${recall.value.toFixed(4)} of the evidence, which is not accuracy.`,
    remedy: "Have a reasoner answer from what was retrieved, or claim it as recall.",
  };
}
