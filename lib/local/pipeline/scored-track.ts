import { createHash } from "node:crypto";
import type { ScoredTrack } from "@/lib/core/boards";
import { blockingCodes, type TaskValue, type TrackSummary } from "@/lib/core/scoring";
import type { ScoredRun } from "./score-upload";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

const taskSetOf = (values: readonly TaskValue[]): string =>
  digest(
    values
      .map(({ task, cluster }) => `${task.task}\t${cluster}`)
      .sort()
      .join("\n"),
  );

export type TrackFacts = Pick<ScoredTrack, "mode" | "judge" | "judgePrompt" | "blockedBy" | "report" | "sums">;

/** What ranks and gains need to know of a run's track. The site stores it, and the CLI uses it as it is. */
export function trackFacts({ manifest, report }: ScoredRun<unknown>, summary: TrackSummary): TrackFacts {
  return {
    mode: [report.mode, summary.sliceMode].filter(Boolean).join(", ") || null,
    judge: report.judge,
    judgePrompt: manifest.judge?.prompt ? digest(manifest.judge.prompt) : null,
    blockedBy: blockingCodes(report.findings, summary.report.track),
    report: summary.report,
    sums: Object.fromEntries(
      Object.entries(summary.metrics).map(([metric, { values, complete, clusters, abilityClusters }]) => [
        metric,
        { taskSet: taskSetOf(values), complete, clusters, abilityClusters },
      ]),
    ),
  };
}
