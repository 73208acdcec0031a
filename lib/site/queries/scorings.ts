import { catalog } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import type { RunView } from "./run";

export type PastScoring = { id: string; createdAt: Date; keyVersion: number | null; keyedTracks: string[] };

const readScorings = remembered(async (runId: string): Promise<PastScoring[]> => {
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
});

/** Every scoring that a run has had, newest first. */
export const scoringsOf = ({ id }: RunView): Promise<PastScoring[]> => readScorings(id);
