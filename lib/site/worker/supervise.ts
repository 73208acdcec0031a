import { onWorkAnnounced } from "@/lib/site/store/announce";
import { catalogProvider } from "@/lib/site/store/environment";
import { onKeyExpected } from "@/lib/site/store/expected-key";
import { waitingIndexes } from "@/lib/site/store/index-jobs";
import { logFault } from "@/lib/site/store/log";
import { sweepBlobs } from "@/lib/site/store/loose-blobs";
import { waitingRuns } from "@/lib/site/store/queue";
import { sweepScratch } from "@/lib/site/store/scratch";
import { HEARTBEAT_MS, reclaimWork } from "@/lib/site/store/workers";
import { Lane } from "./lane";

/** A job that has taken this long no longer keeps other runs waiting. */
const HELD_UP_MS = 5000;
const SWEEP_MS = 600_000;

/** Now, and again after each pause, whether or not it failed. */
function keepDoing(name: string, pauseMs: number, work: () => Promise<unknown>): void {
  work()
    .catch(logFault(name))
    .finally(() => setTimeout(keepDoing, pauseMs, name, pauseMs, work));
}

/** Keeps forked workers on the queue, so that scoring never blocks a page and a crash never takes the site down. */
export async function superviseWorker(): Promise<{ stop(): Promise<void> }> {
  const isAlone = catalogProvider() === "sqlite";
  // On one machine, whatever is held at a start was left by the server before.
  if (isAlone) await reclaimWork(new Date()).catch(logFault("reclaiming work"));

  const indexes = new Lane("indexes");
  const main = new Lane("main", () => indexes.drain());
  const relief = new Lane("relief", () => indexes.drain());
  const lanes = [main, relief, indexes];

  await onWorkAnnounced(() => main.drain());
  onKeyExpected((benchmark) => main.expectKey(benchmark));
  // Finds work whose announcement did not arrive, such as that of `memboard key add` on one machine.
  keepDoing("looking for work", isAlone ? 1000 : HEARTBEAT_MS, async () => void main.drain());
  keepDoing("opening lanes", 1000, async () => {
    if (main.busyMs > HELD_UP_MS && (await waitingRuns())) void relief.drain();
    if (await waitingIndexes()) void indexes.drain();
  });
  keepDoing("the heartbeat", HEARTBEAT_MS, async () => {
    for (const lane of lanes) await lane.beat();
    await reclaimWork();
    await sweepScratch();
  });
  keepDoing("sweeping blobs", SWEEP_MS, sweepBlobs);
  return {
    async stop() {
      await Promise.all(lanes.map((lane) => lane.stop()));
      // A worker is stopped in the middle of its job, and may have unpacked gigabytes.
      await sweepScratch();
    },
  };
}
