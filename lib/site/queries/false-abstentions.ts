import { setImmediate as breathe } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Contender, Measure } from "@/lib/core/boards";
import { declines, testsAbstention } from "@/lib/core/boards/abstention";
import type { Viewer } from "@/lib/site/auth/access";
import { packIfIntact } from "./pack";
import { findRun } from "./run";

const counted = new LRUCache<string, { share: number | null }>({ max: 10_000 });

/** On the track's own answerable tasks or, if it has none, on those of the run's other tracks. Undefined while they cannot be read. */
async function shareDeclined(
  viewer: Viewer,
  contender: Contender,
  { benchmark, track }: Measure,
): Promise<{ share: number | null } | undefined> {
  const run = await findRun(viewer, contender.run, contender.scoring);
  const pack = run?.scoring?.canSeeTasks && (await packIfIntact(run));
  if (!pack) return undefined;
  let [answerable, declined] = [0, 0];
  for (const row of pack.rows(track.family === "abstention" ? {} : { track: track.id })) {
    if (row.answer === null || testsAbstention(benchmark, row.track, row.ability)) continue;
    answerable++;
    if (declines(row.answer)) declined++;
  }
  return { share: answerable ? declined / answerable : null };
}

/** By scoring, the share of answerable questions that a run declined. Absent where that cannot be told. */
export async function falseAbstentionsOf(
  viewer: Viewer,
  contenders: readonly Contender[],
  measure: Measure,
): Promise<Map<string, number>> {
  const shares = new Map<string, number>();
  for (const contender of contenders.filter(({ hiddenKey, canSeeTasks }) => canSeeTasks && !hiddenKey)) {
    const key = `${contender.scoring} ${measure.track.id}`;
    // Each run that is new here takes a read through its pack, so other requests get their turn between them.
    if (!counted.has(key)) await breathe();
    const found = counted.get(key) ?? (await shareDeclined(viewer, contender, measure));
    if (!found) continue;
    counted.set(key, found);
    if (found.share !== null) shares.set(contender.scoring, found.share);
  }
  return shares;
}
