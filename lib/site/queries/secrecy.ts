import { catalog, type KeyVersion } from "@/lib/site/store/catalog";
import { hiddenVersionOn, versionsByTrack } from "@/lib/site/store/keys";

/** The hidden version that grades a track now, if one does. */
export type HiddenKeys = (benchmark: string | null, track: string) => KeyVersion | undefined;

export async function hiddenKeys(): Promise<HiddenKeys> {
  const all = await catalog().keyVersion.findMany({ orderBy: { version: "desc" } });
  const benchmarks = new Set(all.filter(({ hidden }) => hidden).map(({ benchmark }) => benchmark));
  const current = new Map<string | null, Map<string, KeyVersion>>(
    Array.from(benchmarks, (id) => [id, versionsByTrack(all.filter(({ benchmark }) => benchmark === id))]),
  );
  return (benchmark, track) => hiddenVersionOn(track, current.get(benchmark) ?? new Map());
}

export type Graded = { benchmark: string | null; hiddenKey: boolean; tracks: GradedTrack[] };
type GradedTrack = { track: string; keyVersionId: string | null };

export const GRADED_TRACKS = { select: { track: true, keyVersionId: true } } as const;

/**
 * `hiddenKey`: a hidden key graded it or would now. What an earlier, public version put in its pack is the same gold.
 * `outdated`: the tracks that another version graded. Their figures, less today's, would give away what changed.
 */
export type Secrecy = { hiddenKey: boolean; outdated: string[] };

export function secrecyOf({ benchmark, hiddenKey, tracks }: Graded, hidden: HiddenKeys): Secrecy {
  const secret = tracks.filter(({ track }) => hidden(benchmark, track));
  const outdated = secret.filter(({ track, keyVersionId }) => hidden(benchmark, track)?.id !== keyVersionId);
  return { hiddenKey: hiddenKey || secret.length > 0, outdated: outdated.map(({ track }) => track) };
}
