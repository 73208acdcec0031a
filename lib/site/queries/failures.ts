import type { CauseCounts, Funnel } from "@/lib/core/bundle";
import { funnelOver } from "@/lib/core/funnel";
import {
  type Counts,
  correctionsIn,
  type Loss,
  type RetentionPoint,
  type SizePoint,
  type TrackCounts,
} from "@/lib/local/pack";
import { notedPackOf } from "./noted-pack";
import { notesOf } from "./notes";
import { packIfIntact } from "./pack";
import type { RunView, ScoringView } from "./run";

export type Failures = {
  /** Counts for each of the run's tracks. The other fields cover only the chosen track, if one is chosen. */
  tracks: TrackCounts[];
  counts: Counts;
  funnel: Funnel | undefined;
  /** How many causes the owner has corrected. `counts` heeds them, and `funnel` does not. */
  corrections: number;
  losses: Loss[];
  retention: RetentionPoint[];
  sizes: SizePoint[];
};

/** Why a run's tasks failed, on one track or on all. */
export async function failuresOf(run: RunView, track: string | undefined): Promise<Failures> {
  const { pack, notes } = await notedPackOf(run);
  const overview = pack.overview.withNotes(notes);
  const reports = run.scoring?.report.tracks ?? [];
  return {
    tracks: overview.countsByTrack(),
    counts: overview.counts({ track }),
    funnel: funnelOver(reports.filter((report) => report.track === (track ?? report.track))),
    corrections: correctionsIn(notes).filter(({ row }) => row.track === (track ?? row.track)).length,
    losses: overview.losses(track),
    retention: overview.retention({ track }),
    sizes: overview.scoreByMemorySize(track),
  };
}

/** A report's counts by cause, as its owner has corrected them. The pack is opened only where there is a correction. */
export async function correctedCauses(
  run: RunView,
  { report, canSeeTasks }: ScoringView,
): Promise<{ causes: CauseCounts; corrections: number }> {
  const isCorrected = canSeeTasks && (await notesOf(run)).some(({ cause }) => cause !== null);
  if (!isCorrected || !(await packIfIntact(run))) return { causes: report.causes, corrections: 0 };
  const { pack, notes } = await notedPackOf(run);
  return { causes: pack.overview.withNotes(notes).counts().causes, corrections: correctionsIn(notes).length };
}
