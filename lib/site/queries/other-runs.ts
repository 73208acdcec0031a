import { LRUCache } from "lru-cache";
import { type End, endsOf } from "@/lib/core/comparison";
import type { TaskRow } from "@/lib/local/pack";
import { VISITOR } from "@/lib/site/auth/access";
import { PUBLIC_RUNS } from "@/lib/site/publication";
import { catalog } from "@/lib/site/store/catalog";
import { rememberedForBoard } from "@/lib/site/store/remembered";
import { packOf } from "./pack";
import { findRun, type RunView } from "./run";

// These bound the work of one page, however large the site and its runs are.
const MOST_RUNS = 15;
const MOST_TASKS = 10_000;
/** Fewer runs than this say nothing of a task. */
const FEWEST_RUNS = 3;

/** By scoring and track. It holds only what a visitor may see. */
const known = new LRUCache<string, Map<string, End>>({
  maxSize: 300_000,
  sizeCalculation: ({ size }) => size + 1,
});

async function publicOutcomes(run: string, scoring: string, track: string): Promise<Map<string, End> | null> {
  const name = `${scoring} ${track}`;
  if (!known.has(name)) {
    const other = await findRun(VISITOR, run, scoring);
    if (!other?.scoring?.canSeeTasks) return null;
    known.set(name, endsOf((await packOf(other)).outcomes(track)));
  }
  return known.get(name) ?? null;
}

type Own = { id: string; scoringId: string; benchmark: string | null; track: string; synthetic: boolean };

const newestOthers = rememberedForBoard(
  async ({ id, scoringId, benchmark, track, synthetic }: Own) => {
    const keyVersion = { hidden: false, summaries: { some: { scoringId, track } } };
    // A baseline or a control is meant to fail, and synthetic runs say nothing of real ones.
    const current = { benchmark, baseline: null, synthetic, tracks: { some: { track, keyVersion } } };
    return catalog().run.findMany({
      where: { AND: [PUBLIC_RUNS, { id: { not: id }, supersededById: null, isControl: false, current }] },
      select: { id: true, currentId: true },
      orderBy: { publishedAt: "desc" },
      take: MOST_RUNS,
    });
  },
  ({ benchmark, track }) => ({ benchmark, track }),
);

/** How the newest public runs under the same key fared on a task. Null where too few have it, or the track is large. */
export async function otherRunsOn(
  { id, scoring }: RunView,
  { track, id: task }: Pick<TaskRow, "track" | "id">,
): Promise<{ runs: number; failed: number } | null> {
  const expected = scoring?.report.tracks.find((report) => report.track === track)?.expected ?? Infinity;
  if (!scoring?.canSeeTasks || expected > MOST_TASKS) return null;
  const { benchmark, synthetic } = scoring.report;
  const others = await newestOthers({ id, scoringId: scoring.id, benchmark, track, synthetic });
  // One whose files are being mended is left out, so that it cannot take this run's page down with it.
  const read = await Promise.allSettled(others.map((run) => publicOutcomes(run.id, run.currentId ?? "", track)));
  const outcomes = read.flatMap((found) => (found.status === "fulfilled" && found.value?.get(task)) || []);
  return outcomes.length < FEWEST_RUNS
    ? null
    : { runs: outcomes.length, failed: outcomes.filter((end) => end !== "passed").length };
}
