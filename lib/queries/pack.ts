import { LRUCache } from "lru-cache";
import { Pack } from "@/lib/pack";
import { blobFile } from "@/lib/store/blobs";
import { Refusal } from "@/lib/store/refusal";
import type { RunView } from "./run";

/** An evicted pack is not closed, since a request may still be reading it. It closes when it is collected. */
const open = new LRUCache<string, Pack>({
  max: 64,
  fetchMethod: async (scoringId) => Pack.open(await blobFile("packs", scoringId)),
});

/** The only way to a pack. A `RunView` exists only for a viewer who may open the run. */
export async function packOf({ scoring }: RunView): Promise<Pack> {
  if (!scoring) throw new Refusal("conflict", "This run has not been scored yet.");
  if (!scoring.canSeeTasks) throw new Refusal("forbidden", "A hidden key graded this run, so its tasks are not shown.");
  return open.forceFetch(scoring.id);
}
