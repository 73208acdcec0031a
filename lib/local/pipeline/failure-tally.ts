import { Cause, type CauseCounts, Miss, type TrackReport } from "@/lib/core/bundle";
import { FunnelCounter } from "@/lib/core/funnel";
import { countsIn } from "@/lib/core/stats/counts";
import type { TaskRow } from "@/lib/local/pack";
import type { Explained } from "./examine";

export type Counted = Pick<TaskRow, "track" | "status" | "ability" | "miss">;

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
    return countsIn(Cause.options, (cause) => this.byCause.get(cause));
  }

  on(track: string): Pick<TrackReport, "misses" | "funnel"> {
    const counts = this.tracks.get(track);
    if (!counts) return {};
    return { misses: countsIn(Miss.options, (miss) => counts.misses.get(miss)), funnel: counts.funnel.funnel() };
  }
}
