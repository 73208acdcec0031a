import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { reference, SEED } from "./inputs";
import { BIN, median, msOf, node, percentile, repeat, report, workerMegabytes } from "./measure";
import { largeRunPages } from "./pages";

const TASKS = 111_000;
const ROUNDS = 3;
const READERS = 50;

/** A large run of answers with no steps, beside the least work that could store it. */
export async function answers(): Promise<void> {
  const [maker, floor] = [reference("tools/make-qa-run.mjs"), reference("tools/floor.mjs")];
  if (!maker || !floor) return;
  await BenchSite.with(async (site) => {
    const [large, small] = [join(site.folder, "large"), join(site.folder, "small")];
    await node(maker, String(TASKS), large, String(SEED));
    await node(maker, String(TASKS / 10), small, String(SEED));
    const score = (folder: string): ReturnType<typeof node> =>
      node(BIN, "score", join(folder, "run"), "--key", join(folder, "key.jsonl"), "--json");

    const offline = await repeat(ROUNDS, async () => ({
      floor: await node(floor, large),
      large: await score(large),
      small: await score(small),
    }));
    const seconds = (which: "floor" | "large" | "small"): number =>
      median(offline.map((round) => round[which].seconds));
    report("The floor, on 111,000 tasks", seconds("floor"), "s");
    report("`memboard score` on them", seconds("large"), "s");
    report("… as a multiple of the floor", seconds("large") / seconds("floor"), "×", 2);
    report("… as a multiple of its time on 11,100", seconds("large") / seconds("small"), "×", 12);
    report("… its peak memory", Math.max(...offline.map((round) => round.large.megabytes)), "MB", 400);

    await site.cli("key", "add", "lifeside", join(large, "key.jsonl"));
    const runs: string[] = [];
    const uploads = await repeat(ROUNDS, async (round) => {
      const ms = await msOf(async () => runs.push(await site.ingest(join(large, "run"), { system: `Round ${round}` })));
      const megabytes = workerMegabytes(site.server?.pid);
      await untilIndexed(site, runs.at(-1));
      return { ms, megabytes };
    });
    const uploadSeconds = median(uploads.map(({ ms }) => ms)) / 1000;
    report("Uploading them, first byte to browsable", uploadSeconds, "s");
    report("… as a multiple of the floor", uploadSeconds / seconds("floor"), "×", 2.5);
    report("… the worker's peak memory", Math.max(...uploads.map(({ megabytes }) => megabytes)), "MB", 400);

    const [run = "", other = ""] = runs;
    await largeRunPages(site, run);
    report("Comparing two such runs", await msOf(() => site.read(`/compare?runs=${run},${other}`)), "ms");
    report(
      "Its failures as CSV",
      (await msOf(() => site.read(`/api/v1/runs/${run}/tasks.csv?status=failed`))) / 1000,
      "s",
    );
    report("Downloading it as a bundle", (await msOf(() => site.read(`/api/v1/runs/${run}/bundle`))) / 1000, "s");
    await readersDuring(site, run, site.ingest(join(large, "run"), { system: "Under load" }));
  });
}

/** Each task's retrieved text ends in a marker, which only the full-text index can find. */
async function untilIndexed(site: BenchSite, run: string | undefined): Promise<void> {
  while (JSON.parse(await site.read(`/api/v1/runs/${run}/tasks?q=end-q000007`)).total === 0)
    await new Promise((resolve) => setTimeout(resolve, 500));
}

/** People who each open something, look at it for about a second, and go on, for as long as the scoring takes. */
async function readersDuring(site: BenchSite, run: string, scoring: Promise<unknown>): Promise<void> {
  const pathOf = (n: number): string =>
    [
      "/boards/lifeside/memory-tracking",
      `/api/v1/runs/${run}/tasks?status=failed&page=${1 + (n % 200)}`,
      `/runs/${run}/tasks/q${String((n * 37) % TASKS).padStart(6, "0")}`,
      "/api/v1/boards/lifeside/memory-tracking",
      `/runs/${run}`,
    ][n % 5] ?? "";
  await repeat(25, (n) => site.read(pathOf(n)));
  const times: number[] = [];
  let [sent, errors, scored] = [0, 0, false];
  const reader = async (): Promise<void> => {
    while (!scored) {
      await new Promise((resolve) => setTimeout(resolve, 2000 * Math.random()));
      times.push(await msOf(() => site.read(pathOf(sent++)).catch(() => errors++)));
    }
  };
  const readers = Array.from({ length: READERS }, reader);
  await scoring.finally(() => {
    scored = true;
  });
  await Promise.all(readers);
  report(
    `${READERS} readers while it is scored, 95th percentile of ${times.length} requests`,
    percentile(times, 0.95),
    "ms",
    250,
  );
  report("… their errors", errors, "errors", 0);
}
