import { Cause, type CauseCounts, Miss, type TrackReport } from "@/lib/core/bundle";
import { FunnelCounter } from "@/lib/core/funnel";
import type { TaskRow } from "@/lib/local/pack";
import type { Explained } from "./examine";

export type Counted = Pick<TaskRow, "track" | "status" | "ability" | "miss">;

function inOrder<Name extends string>(
  names: readonly Name[],
  counts: Map<Name, number>,
): Partial<Record<Name, number>> {
  const ordered: Partial<Record<Name, number>> = {};
  for (const name of names) if (counts.has(name)) ordered[name] = counts.get(name);
  return ordered;
}

/** Sums a run's failures for its report: by cause, and for each track by miss and by the stage that lost the facts. */
export class FailureTally {
  private readonly byCause = new Map<Cause, number>();
  private readonly tracks = new Map<string, { misses: Map<Miss, number>; funnel: FunnelCounter }>();

  add({ track, status, ability, miss }: Counted, explained: Explained | null): void {
    if (status === "ungraded") return;
    const counts = this.tracks.get(track) ?? { misses: new Map<Miss, number>(), funnel: new FunnelCounter() };
    this.tracks.set(track, counts);
    counts.funnel.add(ability ?? undefined, status !== "failed", explained?.journey ?? null);
    if (miss) counts.misses.set(miss, (counts.misses.get(miss) ?? 0) + 1);
    // A failure is left unexamined only where the run recorded nothing that could explain it.
    const cause = explained?.cause ?? (status === "failed" ? "unknown" : null);
    if (cause) this.byCause.set(cause, (this.byCause.get(cause) ?? 0) + 1);
  }

  causes(): CauseCounts {
    return inOrder(Cause.options, this.byCause);
  }

  on(track: string): Pick<TrackReport, "misses" | "funnel"> {
    const counts = this.tracks.get(track);
    return counts ? { misses: inOrder(Miss.options, counts.misses), funnel: counts.funnel.funnel() } : {};
  }
}
