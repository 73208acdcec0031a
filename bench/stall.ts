import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { BenchSite } from "./bench-site";

/** The CPU time of the web process's main thread, which other programs do not add to. Only Linux tells. */
export function busyMs({ server }: BenchSite): number {
  if (process.platform !== "linux") return performance.now();
  return Number(readFileSync(`/proc/${server?.pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

/** The longest that the web process works without a break during a request, as the health checks sent meanwhile find it. */
export async function stallMs(site: BenchSite, path: string): Promise<number> {
  let [isDone, longest, last] = [false, 0, busyMs(site)];
  const request = site.render(path).finally(() => {
    isDone = true;
  });
  const checks = async (): Promise<void> => {
    while (!isDone) {
      await sleep(5);
      await site.read("/api/v1/health");
      const now = busyMs(site);
      [longest, last] = [Math.max(longest, now - last), now];
    }
  };
  await Promise.all([request, checks()]);
  return longest;
}
