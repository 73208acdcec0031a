import { LRUCache } from "lru-cache";
import { Pack } from "@/lib/local/pack";
import { blobFile, hasBlob } from "@/lib/site/store/blobs";
import { Refusal } from "@/lib/site/store/refusal";
import type { RunView } from "./run";

/** An evicted pack is not closed, since a request may still be reading it. It closes when it is collected. */
const open = new LRUCache<string, Pack>({
  max: 64,
  ignoreFetchAbort: true,
  async fetchMethod(name) {
    const [id = "", indexed] = name.split("+");
    return Pack.open(await blobFile("packs", id), indexed && (await blobFile("indexes", id)));
  },
});

/** The only way to a pack. A `RunView` exists only for a viewer who may open the run. */
export async function packOf({ scoring }: RunView): Promise<Pack> {
  if (!scoring) throw new Refusal("conflict", "This run has not been scored yet.");
  if (!scoring.canSeeTasks) throw new Refusal("forbidden", "A hidden key graded this run, so its tasks are not shown.");
  const indexed = `${scoring.id}+index`;
  if (!open.has(indexed) && !(await hasBlob("indexes", scoring.id))) return open.forceFetch(scoring.id);
  return open.forceFetch(indexed);
}
