import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { floorIn, TASKS } from "./floor";
import { BIN, median, medianMs, msOf, node, repeat, report, siteMegabytes } from "./measure";
import { largeRunPages } from "./pages";
import { readers } from "./readers";

const ROUNDS = 3;

/** A large run of answers with no steps, beside the least work that could store it. */
export async function answers(): Promise<void> {
  await BenchSite.with(async (site) => {
    const floor = await floorIn(site.folder);
    if (!floor) return;
    const { large } = floor;
    const small = join(site.folder, "small");
    await floor.make(TASKS / 10, small);
    const score = (folder: string): ReturnType<typeof node> =>
      node(BIN, "score", join(folder, "run"), "--key", join(folder, "key.jsonl"), "--json");

    const offline = await repeat(ROUNDS, async () => ({
      floor: { seconds: await floor.seconds() },
      large: await score(large),
      small: await score(small),
    }));
    const seconds = (which: "floor" | "large" | "small"): number =>
      median(offline.map((round) => round[which].seconds));
    report("The floor, on 111,000 tasks", seconds("floor"), "s");
    report("`memboard score` on them", seconds("large"), "s");
    report(
      "… as a multiple of the floor",
      median(offline.map((round) => round.large.seconds / round.floor.seconds)),
      "×",
      1.5,
    );
    report("… as a multiple of its time on 11,100", seconds("large") / seconds("small"), "×", 12);
    report("… its peak memory", Math.max(...offline.map((round) => round.large.megabytes)), "MB", 400);

    await site.cli("key", "add", "lifeside", join(large, "key.jsonl"));
    const runs: string[] = [];
    const uploads = await repeat(ROUNDS, async (round) => {
      // As on a site that has been idle: no key is loaded, and no code is warm.
      await site.stop();
      await site.start();
      const floorSeconds = await floor.seconds();
      const timed = msOf(async () => runs.push(await site.ingest(join(large, "run"), { system: `Round ${round}` })));
      const [ms, megabytes] = await Promise.all([timed, siteMegabytes(site.server?.pid, timed)]);
      await untilIndexed(site, runs.at(-1));
      return { ms, megabytes, multiple: ms / 1000 / floorSeconds };
    });
    const uploadSeconds = median(uploads.map(({ ms }) => ms)) / 1000;
    report("Uploading them to an idle site, first byte to browsable", uploadSeconds, "s");
    report("… as a multiple of the floor", median(uploads.map(({ multiple }) => multiple)), "×", 2);
    report("… the peak memory of all its processes", Math.max(...uploads.map(({ megabytes }) => megabytes)), "MB", 600);

    const [run = "", other = ""] = runs;
    await largeRunPages(site, run);
    const firstPage = (id: string): Promise<number> => medianMs(31, () => site.render(`/runs/${id}/tasks`));
    await floor.make(2000, join(site.folder, "few"));
    // Of no benchmark, since the large key would add 109,000 missing tasks to it.
    const few = await site.ingest(site.write("few/run", { "manifest.json": { format: "memboard/1" } }));
    await firstPage(few);
    report(
      "Serving its first page of tasks, against that of 2,000",
      (await firstPage(run)) / (await firstPage(few)),
      "×",
    );
    report("Comparing two such runs", await msOf(() => site.read(`/compare?runs=${run},${other}`)), "ms", 1000);
    report(
      "Its failures as CSV",
      (await msOf(() => site.read(`/api/v1/runs/${run}/tasks.csv?status=failed`))) / 1000,
      "s",
    );
    report("Downloading it as a bundle", (await msOf(() => site.read(`/api/v1/runs/${run}/bundle`))) / 1000, "s");
    await readers(site, run, TASKS, (system) => site.submit(join(large, "run"), site.secret, "--system", system));
  });
}

/** Each task's retrieved text ends in a marker, which only the full-text index can find. */
async function untilIndexed(site: BenchSite, run: string | undefined): Promise<void> {
  while (JSON.parse(await site.read(`/api/v1/runs/${run}/tasks?q=end-q000007`)).total === 0)
    await new Promise((resolve) => setTimeout(resolve, 500));
}
