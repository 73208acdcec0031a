import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { median, repeat, report } from "./measure";
import { busyMs, stallMs } from "./stall";

const UPLOADS = 5;
const RUNS_AN_UPLOAD = 200;
const BOARD = "/boards/lifeside/memory-tracking";

const TASKS = Array.from({ length: 200 }, (_, task) => ({
  task,
  track: "memory-tracking",
  episode: `e${task % 10}`,
  gold: "yes",
}));

function bundle(folder: string, manifest: object): [string, unknown][] {
  const rate = Math.random();
  return [
    [
      join(folder, "manifest.json"),
      { format: "memboard/1", benchmark: "lifeside", system: folder, reasoner: "m", synthetic: true, ...manifest },
    ],
    [join(folder, "results.jsonl"), TASKS.map(({ task }) => ({ task, answer: Math.random() < rate ? "yes" : "no" }))],
  ];
}

/** A board of 1,000 runs, each of which has a baseline. */
export function polling(): Promise<void> {
  return BenchSite.with(async (site) => {
    await site.cli("key", "add", "lifeside", join(site.write("key", { "key.jsonl": TASKS }), "key.jsonl"));
    const upload = (name: string, runs: number, manifest = {}): Promise<string> => {
      const files = Array.from({ length: runs }, (_, run) => bundle(`${name}-${run}`, manifest));
      return site.ingest(site.write(name, Object.fromEntries(files.flat())));
    };
    await upload("baseline", 1, { baseline: "no-memory" });
    // So that loading the pages' code is not counted.
    for (const path of ["/", BOARD, `/api/v1${BOARD}`]) await site.render(path);
    const [crowded = ""] = await repeat(UPLOADS, (round) => upload(`upload${round}`, RUNS_AN_UPLOAD));
    const alone = await upload("alone", 1);
    const cpuMs = async (path: string): Promise<number> =>
      median(
        await repeat(21, async () => {
          const before = busyMs(site);
          await site.render(path);
          return busyMs(site) - before;
        }),
      );
    report("Polling a run, with 1,000 on its board", await cpuMs(`/api/v1/runs/${alone}`), "ms", 50);
    report("… if its upload has 200 runs, whose reports come with it", await cpuMs(`/api/v1/runs/${crowded}`), "ms");
    for (const path of [
      BOARD,
      `${BOARD}?all=true`,
      `/api/v1${BOARD}`,
      `/api/v1${BOARD}/export`,
      "/boards/lifeside",
      "/",
      `/runs/${alone}`,
    ])
      report(`… the longest stall for \`${path.replace(alone, "ID")}\``, await stallMs(site, path), "ms", 500);
    for (const path of [BOARD, `/api/v1${BOARD}`, "/boards/lifeside", "/", `/runs/${alone}`])
      report(`… \`${path.replace(alone, "ID")}\`, asked again`, await cpuMs(path), "ms");
  });
}
