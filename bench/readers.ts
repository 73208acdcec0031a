import { setTimeout as sleep } from "node:timers/promises";
import type { BenchSite } from "./bench-site";
import { msOf, percentile, repeat, report } from "./measure";

const READERS = 50;

/** The mean pause between one reply and a reader's next request. */
const PACES = { "every 2 s": 2000, "every second": 1000, "with no pause": 0 };

/** Visitors who open boards, reports, task lists and tasks for as long as `score` keeps the worker busy. */
export async function readers(
  site: BenchSite,
  run: string,
  tasks: number,
  score: (name: string) => Promise<unknown>,
): Promise<void> {
  const pathOf = (n: number): string =>
    [
      "/boards/lifeside/memory-tracking",
      `/api/v1/runs/${run}/tasks?status=failed&page=${1 + (n % 200)}`,
      `/runs/${run}/tasks/q${String((n * 37) % tasks).padStart(6, "0")}`,
      "/api/v1/boards/lifeside/memory-tracking",
      `/runs/${run}`,
    ][n % 5] ?? "";
  await repeat(200, (n) => site.read(pathOf(n)));
  let [sent, errors] = [0, 0];
  for (const [pace, pauseMs] of Object.entries(PACES)) {
    const times: number[] = [];
    let scored = false;
    const reader = async (): Promise<void> => {
      for (await sleep(2 * pauseMs * Math.random()); !scored; await sleep(2 * pauseMs * Math.random()))
        times.push(await msOf(() => site.read(pathOf(sent++)).catch(() => errors++)));
    };
    const reading = Array.from({ length: READERS }, reader);
    await score(pace).finally(() => {
      scored = true;
    });
    await Promise.all(reading);
    report(`${READERS} readers asking ${pace} while it is scored, 95th percentile`, percentile(times, 0.95), "ms", 250);
  }
  report(`… their errors in ${sent.toLocaleString("en")} requests`, errors, "errors", 0);
}
