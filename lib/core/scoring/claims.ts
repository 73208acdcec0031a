import type { Claim, ClaimReport, Figure, Notice, TrackReport } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";

/** Half of the claim's last digit, kept between 0.0001 and 0.005. */
export function toleranceOf(claimed: number): number {
  const [digits = "", exponent = "0"] = claimed.toExponential().split("e");
  const decimals = (digits.split(".")[1]?.length ?? 0) - Number(exponent);
  return Math.min(0.005, Math.max(0.0001, 0.5 * 10 ** -decimals));
}

const agree = (claimed: number, value: number): boolean => Math.abs(claimed - value) <= toleranceOf(claimed) + 1e-12;

function figuresFor(claim: Claim, tracks: readonly TrackReport[]): Figure[] {
  return [claim.track, ...(claim.pooledWith ?? [])].flatMap((id) => {
    const metrics = tracks.find(({ track }) => track === id)?.metrics ?? {};
    const metric = Object.hasOwn(metrics, claim.metric) ? metrics[claim.metric] : undefined;
    if (claim.ability) return metric?.abilities[claim.ability] ?? [];
    return (claim.slice ? metric?.slices[claim.slice.name]?.[claim.slice.value] : metric) ?? [];
  });
}

function scopeOf({ ability, slice, pooledWith }: Claim): string | null {
  if (ability) return ability;
  if (slice) return `${slice.name} ${slice.value}`;
  return pooledWith?.length ? `with ${pooledWith.join(", ")}` : null;
}

export function checkClaim(claim: Claim, tracks: readonly TrackReport[]): ClaimReport {
  const figures = figuresFor(claim, tracks);
  const n = total(figures.map((figure) => figure.n));
  const recomputed = n ? total(figures.map((figure) => figure.value * figure.n)) / n : null;
  const stated = { track: claim.track, metric: claim.metric, scope: scopeOf(claim), claimed: claim.value, recomputed };
  const unchecked = (note: string): ClaimReport => ({ ...stated, outcome: "unchecked", note });
  if (claim.unchecked) return unchecked(claim.unchecked);
  if (recomputed === null) return unchecked("The server has no such figure for this run.");
  if (claim.n !== undefined && claim.n !== n)
    return unchecked(`It covers ${claim.n} tasks, and the server's figure ${n}.`);
  if (agree(claim.value, recomputed)) return { ...stated, outcome: "agrees", note: null };
  const percent = claim.value > 1 && recomputed <= 1;
  const note = percent ? `It looks like a percentage: write ${Number((claim.value / 100).toPrecision(12))}.` : null;
  return { ...stated, outcome: "differs", note };
}

export function claimMismatch(
  { track, metric, scope, claimed, recomputed, note }: ClaimReport,
  accepted: boolean,
): Notice {
  const figure = `${metric} on ${track}${scope ? ` (${scope})` : ""}`;
  const message = `The upload claims ${claimed} for ${figure}, but its tasks give ${recomputed?.toFixed(4)}.`;
  if (accepted)
    return { code: "claim-replaced", severity: "info", track, message: `${message} The owner accepted that figure.` };
  return {
    code: "claim-mismatch",
    severity: "error",
    track,
    message,
    remedy: note ?? "Correct the claim, or accept the server's figure.",
  };
}
