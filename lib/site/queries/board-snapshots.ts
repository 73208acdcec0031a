import { createHash } from "node:crypto";
import { z } from "zod";
import type { Listing } from "@/lib/core/boards";
import { VISITOR } from "@/lib/site/auth/access";
import { PUBLIC_RUNS } from "@/lib/site/publication";
import { catalog } from "@/lib/site/store/catalog";
import { Refusal } from "@/lib/site/store/refusal";
import { listingsOf } from "./board-contenders";

const SNAPSHOTS_A_DAY = 50;
const DAY = 24 * 60 * 60 * 1000;

/** Only ids and marks. The figures stay in the scorings, and so go when a run is deleted. */
const Content = z.array(
  z.object({
    run: z.string(),
    scoring: z.string(),
    isControl: z.boolean(),
    isReference: z.boolean(),
    baselineRunId: z.string().nullable(),
  }),
);

export const hasSnapshot = async (id: string): Promise<boolean> =>
  (await catalog().boardSnapshot.count({ where: { id } })) > 0;

/** The id of the public board as it stands. It is a hash of the content, so asking again stores nothing. */
export async function takeSnapshot(benchmark: string, track: string): Promise<string> {
  const content = Content.parse(await listingsOf(VISITOR, benchmark, track));
  if (content.length === 0) throw new Refusal("conflict", "This board has no public run to keep.");
  const id = createHash("sha256")
    .update(JSON.stringify([benchmark, track, content]))
    .digest("hex")
    .slice(0, 16);
  if (await hasSnapshot(id)) return id;
  const snapshots = catalog().boardSnapshot;
  const today = await snapshots.count({ where: { benchmark, track, createdAt: { gt: new Date(Date.now() - DAY) } } });
  if (today >= SNAPSHOTS_A_DAY)
    throw new Refusal("too-many", `A board keeps ${SNAPSHOTS_A_DAY} new permanent links a day. Try again tomorrow.`);
  // With a field to update, this is one statement, which two readers can run at once.
  await snapshots.upsert({ where: { id }, create: { id, benchmark, track, content }, update: { benchmark } });
  return id;
}

export type Snapshot = { id: string; takenAt: Date; runs: number; listings: Listing[] };

/** `listings` holds those of its runs that are still public. */
export async function findSnapshot(benchmark: string, track: string, id: string): Promise<Snapshot | null> {
  const found = await catalog().boardSnapshot.findFirst({ where: { id, benchmark, track } });
  if (!found) return null;
  const content = Content.parse(found.content);
  const runs = await catalog().run.findMany({
    where: { AND: [PUBLIC_RUNS, { scorings: { some: { tracks: { some: { benchmark, track } } } } }] },
    select: { id: true, ownerId: true, uploadId: true },
  });
  const stillPublic = new Map(runs.map(({ id: run, ...origin }) => [run, origin]));
  const listings = content.flatMap((kept) => {
    const origin = stillPublic.get(kept.run);
    return origin ? { ...kept, ...origin, isPublic: true } : [];
  });
  return { id, takenAt: found.createdAt, runs: content.length, listings };
}

export type Pins = { takenAt: Date; scorings: Map<string, string> };

/** By run, the scoring that a permanent link keeps. Whoever opens a run by it checks that they may. */
export async function findPins(id: string): Promise<Pins | null> {
  const found = await catalog().boardSnapshot.findUnique({ where: { id } });
  return (
    found && {
      takenAt: found.createdAt,
      scorings: new Map(Content.parse(found.content).map(({ run, scoring }) => [run, scoring])),
    }
  );
}
