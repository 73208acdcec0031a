import { setTimeout as sleep } from "node:timers/promises";
import type { Pack } from "@/lib/local/pack";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { openPack } from "@/lib/site/store/packs";
import { Refusal } from "@/lib/site/store/refusal";
import { packTrouble } from "./pack-trouble";
import type { RunView } from "./run";

/** Most packs are rebuilt within this time, so a reader waits for a lost one and never learns of the loss. */
const REBUILD_MS = 10_000;
const PAUSE_MS = 250;

/** A `RunView` exists only for a viewer who may open the run, so this is the whole check on who reads a pack. */
function readablePackId({ scoring }: RunView): string {
  if (!scoring) throw new Refusal("conflict", "This run has not been scored yet.");
  if (!scoring.canSeeTasks) throw new Refusal("forbidden", "A hidden key graded this run, so its tasks are not shown.");
  return scoring.packId;
}

/** For a page about many runs, which does without a lost pack and does not wait for it. */
export const packIfIntact = async (run: RunView): Promise<Pack | null> => openPack(readablePackId(run));

/** A run's tasks and steps, for a viewer who may see them. */
export async function packOf(run: RunView): Promise<Pack> {
  for (const giveUpAt = Date.now() + REBUILD_MS; ; await sleep(PAUSE_MS)) {
    const pack = await packIfIntact(run);
    if (pack) return pack;
    const trouble = await packTrouble(run);
    if (trouble && (!trouble.isRebuilding || Date.now() > giveUpAt)) throw new DamagedFile(trouble.message);
  }
}
