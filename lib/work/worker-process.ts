import { recoverJobs } from "@/lib/store/queue";
import { sweepScratch } from "@/lib/store/scratch";
import { drainQueue } from "./worker";

/** Work queued by another process, such as `memboard key add`, is found within this time. */
const LOOK_EVERY_MS = 1000;

let woken = false;
let wake = (): void => {};
process.on("message", () => {
  woken = true;
  wake();
});
// Without its server it must not linger: the next server starts a worker of its own.
process.on("disconnect", () => process.exit());

await sweepScratch();
await recoverJobs();
for (;;) {
  woken = false;
  await drainQueue();
  if (woken) continue;
  await new Promise<void>((resolve) => {
    wake = resolve;
    setTimeout(resolve, LOOK_EVERY_MS);
  });
}
