import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { type SiteBenchmark, siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type KeyVersion } from "@/lib/site/store/catalog";
import { KeyTracks, versionsByTrack } from "@/lib/site/store/keys";

export type KeyVersionView = Pick<KeyVersion, "id" | "version" | "hidden" | "excluded" | "note" | "createdAt"> & {
  tasks: Record<string, number>;
  /** Whether it still grades any track. */
  inUse: boolean;
};

export type BenchmarkKeys = { benchmark: SiteBenchmark; versions: KeyVersionView[] };

/** Every benchmark with its key versions, newest first. It tells nothing of what is in a key. */
export async function keysByBenchmark(): Promise<BenchmarkKeys[]> {
  const all = await catalog().keyVersion.findMany({ orderBy: { version: "desc" }, omit: { errata: true } });
  return (await siteBenchmarks()).map((benchmark) => {
    const own = all.filter((version) => version.benchmark === benchmark.id);
    const inUse = new Set(versionsByTrack(own).values());
    const versions = own.map((found) => {
      const { id, version, hidden, excluded, note, createdAt, tracks } = found;
      return {
        id,
        version,
        hidden,
        excluded,
        note,
        createdAt,
        tasks: KeyTracks.parse(tracks),
        inUse: inUse.has(found),
      };
    });
    return { benchmark, versions };
  });
}

export type KeyInUse = Pick<KeyVersion, "version" | "excluded"> & {
  /** How many runs on the viewer's board are still to be scored under it. */
  waiting: number;
};

/** The version that grades a track today. Null if none does. */
export async function keyInUse(viewer: Viewer, benchmark: string, track: string): Promise<KeyInUse | null> {
  const all = await catalog().keyVersion.findMany({
    where: { benchmark },
    orderBy: { version: "desc" },
    omit: { errata: true },
  });
  const found = versionsByTrack(all).get(track);
  if (!found) return null;
  const underAnother = { benchmark, track, OR: [{ keyVersionId: null }, { keyVersionId: { not: found.id } }] };
  const waiting = await catalog().run.count({
    where: {
      AND: [listedRuns(viewer), { status: { in: ["queued", "scoring"] }, current: { tracks: { some: underAnother } } }],
    },
  });
  return { version: found.version, excluded: found.excluded, waiting };
}
