import { LRUCache } from "lru-cache";
import type { DoubtCount } from "@/lib/local/pack";
import { openPack } from "@/lib/site/store/packs";

/** A pack never changes, so it is counted once. One that is lost counts as empty until it has been rebuilt. */
const counts = new LRUCache<string, DoubtCount[]>({
  max: 20_000,
  ignoreFetchAbort: true,
  fetchMethod: async (pack) => (await openPack(pack))?.doubtCounts(),
});

export async function doubtsOn(pack: string, track: string): Promise<DoubtCount> {
  const found = (await counts.fetch(pack))?.find((count) => count.track === track);
  return found ?? { track, tasks: 0, settled: 0, model: null };
}
