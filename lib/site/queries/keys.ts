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
