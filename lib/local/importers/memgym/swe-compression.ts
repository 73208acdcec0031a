import type { Notice } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";

/** An episode's compression, and whether its log leaves no doubt that the harness got the same. */
export type EpisodeRatio = { ratio: number; exact: boolean };

/** `inSummary` says whether the harness's own mean counts the instance. */
type Compressed = { compression?: EpisodeRatio; inSummary: boolean };

/** Half of the last digit of a ratio with two decimals. */
const TOLERANCE = 0.005;

/**
 * Whether the episodes' ratios may be shown. The harness saves only their mean. If ours is the same, that confirms the
 * ratios of the episodes that it covers. Either all are shown or none: long episodes are the likeliest to be in doubt,
 * so the rest would be no fair sample.
 */
export function isCompressionSound(instances: readonly Compressed[], recorded: number | undefined): boolean {
  const covered = instances.filter(({ inSummary }) => inSummary);
  const ratios = covered.flatMap(({ compression }) => compression?.ratio ?? []);
  const redone = ratios.length === covered.length ? mean(ratios) : null;
  const isCompared = redone !== null && recorded !== undefined;
  if (isCompared && Math.abs(redone - recorded) > TOLERANCE) return false;
  return instances.every(
    ({ compression, inSummary }) => !compression || compression.exact || (isCompared && inSummary),
  );
}

export const compressionWithheld = (recorded: number | undefined): Notice => ({
  code: "compression-unknown",
  severity: "info",
  message: `The logs do not hold enough to redo the harness's compression, so the run has none.${
    recorded === undefined ? "" : ` summary.json gives ${recorded.toFixed(2)}.`
  }`,
});
