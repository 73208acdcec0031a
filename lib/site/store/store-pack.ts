import { stat } from "node:fs/promises";
import { putBlob } from "./blobs";
import { catalog, type Scoring } from "./catalog";
import { repairBlob, sha256Of } from "./intact-blobs";

type PackColumns = Partial<Pick<Scoring, "packId" | "packSha256" | "packBytes">>;

/** Takes over a scratch file as the scoring's own pack, and returns what the catalog is to record of it. */
export async function putPack(scoringId: string, location: string, sha256?: string): Promise<PackColumns> {
  const columns = { packSha256: sha256 ?? (await sha256Of(location)), packBytes: BigInt((await stat(location)).size) };
  await putBlob("packs", scoringId, location);
  return columns;
}

/** As `putPack`, unless the run already has this very pack, as after a correction that changes no grade. */
export async function putOrSharePack(runId: string, scoringId: string, location: string): Promise<PackColumns> {
  const sha256 = await sha256Of(location);
  const twin = await catalog().scoring.findFirst({ where: { runId, packSha256: sha256 }, select: { id: true } });
  if (!twin) return putPack(scoringId, location, sha256);
  if (await repairBlob(["packs", twin.id], { location, sha256 }))
    await catalog().scoring.updateMany({ where: twin, data: { packFault: null } });
  return { packId: twin.id };
}
