import type { Benchmark } from "@/lib/core/benchmarks";

// The one place that decides what a hidden key withholds of a scoring. Pages, boards and the API only apply the result.

/**
 * - `open`: nothing of the track's figures is withheld.
 * - `figures-only`: a hidden key graded it, so only figures over many tasks are shown.
 * - `withheld`: a hidden version grades the track now, and another graded this scoring. The difference between its
 *   figures and today's would give away what changed.
 */
export type TrackSecrecy = "open" | "figures-only" | "withheld";

export type Secrecy = {
  /** Whether any of it is under a hidden key. Its tracks share one pack, which is then closed to all but admins. */
  hiddenKey: boolean;
  tracks: ReadonlyMap<string, TrackSecrecy>;
};

export const NO_SECRECY: Secrecy = { hiddenKey: false, tracks: new Map() };

export const secrecyOn = ({ hiddenKey, tracks }: Secrecy, track: string): TrackSecrecy =>
  tracks.get(track) ?? (hiddenKey ? "withheld" : "open");

type Version = { id: string; hidden: boolean };

/** The hidden version whose gold a run on this track gets to hold, if any. */
export function hiddenVersionOn<Found extends Version>(
  benchmark: Pick<Benchmark, "borrowingTrack"> | undefined,
  track: string,
  byTrack: ReadonlyMap<string, Found>,
): Found | undefined {
  const borrows = track === benchmark?.borrowingTrack && !byTrack.has(track);
  return (borrows ? [...byTrack.values()] : [byTrack.get(track)]).find((version) => version?.hidden);
}

/** The hidden version that grades a track today, if one does. */
export type HiddenKeys = (benchmark: string | null, track: string) => Version | undefined;

/** How a scoring was graded. `hiddenKey` says whether it met hidden gold then, on any track. */
export type Grading = {
  benchmark: string | null;
  hiddenKey: boolean;
  tracks: readonly { track: string; keyVersion: Version | null }[];
};

/**
 * What is withheld of a scoring today. A key that was hidden later counts too, since a public version put the same gold
 * in the pack. For an older scoring, `current` is its run's current one.
 */
export function secrecyOf(scoring: Grading, hiddenKeys: HiddenKeys, current: Grading = scoring): Secrecy {
  // The run has since moved to a benchmark with a hidden key. This scoring shows the very answers that earned its figures there.
  const runIsHidden = current !== scoring && secrecyOf(current, hiddenKeys).hiddenKey;
  const hasMoved = runIsHidden && current.benchmark !== scoring.benchmark;
  const levelOf = ({ track, keyVersion }: Grading["tracks"][number]): TrackSecrecy => {
    const hiddenNow = hiddenKeys(scoring.benchmark, track);
    if (hiddenNow) return hiddenNow.id === keyVersion?.id ? "figures-only" : "withheld";
    // A track with no key of its own may have borrowed hidden gold.
    const wasHidden = keyVersion ? keyVersion.hidden : scoring.hiddenKey || runIsHidden;
    return wasHidden || hasMoved ? "figures-only" : "open";
  };
  const tracks = new Map(scoring.tracks.map((graded) => [graded.track, levelOf(graded)]));
  const hiddenKey = scoring.hiddenKey || runIsHidden || [...tracks.values()].some((level) => level !== "open");
  return { hiddenKey, tracks };
}
