import { setTimeout as sleep } from "node:timers/promises";
import type { BenchSite } from "./bench-site";
import { msOf, percentile, repeat, report } from "./measure";

const READERS = 50;

/** `pauseMs` is the mean pause before a reader's next request, and `choices` how many tasks there are to open. */
const CROWDS = [
  { name: "each opening other tasks once a second", pauseMs: 1000, choices: Infinity },
  { name: "on the same five pages with no pause", pauseMs: 0, choices: 1 },
  { name: "each opening other tasks with no pause", pauseMs: 0, choices: Infinity },
];

/** Visitors who open boards, reports, task lists and tasks for as long as `score` keeps the worker busy. */
export async function readers(
  site: BenchSite,
  run: string,
  tasks: number,
  score: (name: string) => Promise<unknown>,
): Promise<void> {
  const pathOf = (n: number, choices = Infinity): string =>
    [
      "/boards/lifeside/memory-tracking",
      `/api/v1/runs/${run}/tasks?status=failed&page=${1 + (n % Math.min(choices, 200))}`,
      `/runs/${run}/tasks/q${String((n * 37) % Math.min(choices, tasks)).padStart(6, "0")}`,
      "/api/v1/boards/lifeside/memory-tracking",
      `/runs/${run}`,
    ][n % 5] ?? "";
  await repeat(200, (n) => site.read(pathOf(n)));
  let [sent, errors] = [0, 0];
  for (const { name, pauseMs, choices } of CROWDS) {
    const times: number[] = [];
    let scored = false;
    const reader = async (): Promise<void> => {
      for (await sleep(2 * pauseMs * Math.random()); !scored; await sleep(2 * pauseMs * Math.random()))
        times.push(await msOf(() => site.read(pathOf(sent++, choices)).catch(() => errors++)));
    };
    const reading = Array.from({ length: READERS }, reader);
    await score(name).finally(() => {
      scored = true;
    });
    await Promise.all(reading);
    report(`${READERS} readers during scoring, ${name}, 95th percentile`, percentile(times, 0.95), "ms", 250);
  }
  report(`… their errors in ${sent.toLocaleString("en")} requests`, errors, "errors", 0);
}
