import { catalog } from "@/lib/site/store/catalog";
import type { RunView } from "./run";

export type PastScoring = { id: string; createdAt: Date; keyVersion: number | null; keyedTracks: string[] };

/** Every scoring that a run has had, newest first. */
export async function scoringsOf({ id: runId }: RunView): Promise<PastScoring[]> {
  const scorings = await catalog().scoring.findMany({
    where: { runId },
    orderBy: { createdAt: "desc" },
    select: {
      id: true,
      createdAt: true,
      tracks: { select: { track: true, keyVersion: { select: { version: true } } } },
    },
  });
  return scorings.map(({ id, createdAt, tracks }) => ({
    id,
    createdAt,
    keyVersion: Math.max(0, ...tracks.map(({ keyVersion }) => keyVersion?.version ?? 0)) || null,
    keyedTracks: tracks.filter(({ keyVersion }) => keyVersion).map(({ track }) => track),
  }));
}
