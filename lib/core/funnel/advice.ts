import type { FunnelFigures, Stage } from "@/lib/core/bundle";
import { countOf } from "@/lib/core/format-count";
import { type FunnelStep, stepsOf } from "./figures";

/** The part of a system that each stage tests. */
const STAGE_PARTS: Record<Stage, string> = {
  stored: "Writing to memory",
  kept: "Forgetting",
  retrieved: "Retrieval",
  answered: "Reasoning",
};

/** Without snapshots, a fact that never reached the context may have been lost at any stage of memory. */
const partOf = (stage: Stage, { stages }: FunnelFigures): string =>
  stage === "retrieved" && !stages.stored ? "Memory (writing or retrieval)" : STAGE_PARTS[stage];

function pointsOf(cost: number): string {
  const points = Math.round(100 * cost);
  return points < 1 ? "under 1 point" : `about ${countOf(points, "point")}`;
}

/** The stage to fix first. Where no fact ever arrived, costs are unknown, and it is the one that lost most tasks. */
export function costliestStep(funnel: FunnelFigures): FunnelStep | undefined {
  const weight = ({ cost, lost }: FunnelStep): number => cost ?? lost;
  return stepsOf(funnel)
    .filter((step) => weight(step) > 0)
    .toSorted((a, b) => weight(b) - weight(a))[0];
}

/** What to fix first, in one sentence. */
export function adviceOn(funnel: FunnelFigures): string {
  const costliest = costliestStep(funnel);
  if (!costliest) return "No stage of memory costs any points.";
  const { stage, cost } = costliest;
  const part = partOf(stage, funnel);
  return cost === null
    ? `${part} loses most: no needed fact ever reached the reasoner.`
    : `${part} costs most: ${pointsOf(cost)}.`;
}
