import { catalog } from "@/lib/site/store/catalog";
import { openPack } from "@/lib/site/store/packs";
import type { RunView } from "./run";

const LOST = "The site has lost or damaged the file that holds these tasks";

/** Why a run's tasks cannot be read by a viewer who may see them, and whether waiting will help. Null if they can. */
export async function packTrouble({ scoring }: RunView): Promise<{ message: string; isRebuilding: boolean } | null> {
  if (!scoring?.canSeeTasks || (await openPack(scoring.packId))) return null;
  const found = await catalog().scoring.findUnique({ where: { id: scoring.packId }, select: { packFault: true } });
  if (!found) return { message: "This run has just been deleted.", isRebuilding: false };
  return found.packFault
    ? { message: `${LOST}, and cannot rebuild it. ${found.packFault}`, isRebuilding: false }
    : { message: `${LOST}, and is rebuilding it from the upload. It will be back shortly.`, isRebuilding: true };
}
