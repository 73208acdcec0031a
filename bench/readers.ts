import { setTimeout as sleep } from "node:timers/promises";
import type { BenchSite } from "./bench-site";
import { msOf, percentile, repeat, report } from "./measure";

const READERS = 50;

/** `pauseMs` is the mean pause before a reader's next request, and `choices` how many tasks there are to open. */
const CROWDS = [
  { name: "each opening other tasks once a second", pauseMs: 1000, choices: Infinity, signedIn: true, targetMs: 250 },
  { name: "on the same five pages with no pause", pauseMs: 0, choices: 1, signedIn: false, targetMs: 250 },
  { name: "each opening other tasks with no pause", pauseMs: 0, choices: Infinity, signedIn: true, targetMs: 300 },
];

/** Readers who open boards, reports, task lists and tasks for as long as `score` keeps the worker busy. */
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
  const cookies = await site.members(READERS);
  await repeat(200, (n) => site.read(pathOf(n), cookies[n % READERS]));
  let [sent, errors] = [0, 0];
  for (const { name, pauseMs, choices, signedIn, targetMs } of CROWDS) {
    const times: number[] = [];
    let scored = false;
    const reader = async (headers: Record<string, string>): Promise<void> => {
      for (await sleep(2 * pauseMs * Math.random()); !scored; await sleep(2 * pauseMs * Math.random()))
        times.push(await msOf(() => site.read(pathOf(sent++, choices), headers).catch(() => errors++)));
    };
    const reading = cookies.map((cookie) => reader(signedIn ? cookie : {}));
    await score(name).finally(() => {
      scored = true;
    });
    await Promise.all(reading);
    const crowd = `${READERS} signed-${signedIn ? "in" : "out"} readers during scoring, ${name}`;
    report(`${crowd}, 95th percentile`, percentile(times, 0.95), "ms", targetMs);
  }
  report(`… their errors in ${sent.toLocaleString("en")} requests`, errors, "errors", 0);
}
