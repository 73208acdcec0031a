import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { medianMs, msOf, report } from "./measure";

const RUNS = 200;
const CLUSTERS = 2000;
const BOARD = "/boards/lifeside/memory-tracking";

export function boards(): Promise<void> {
  return BenchSite.with(async (site) => {
    const tasks = Array.from({ length: CLUSTERS }, (_, task) => ({
      task,
      track: "memory-tracking",
      ability: "episodic-recall",
      gold: "yes",
    }));
    await site.cli("key", "add", "lifeside", join(site.write("key", { "key.jsonl": tasks }), "key.jsonl"));
    const upload = (n: number): Promise<string> => {
      const results = tasks.map(({ task }) => ({ task, answer: Math.random() < 0.3 + n / 500 ? "yes" : "no" }));
      const manifest = { format: "memboard/1", benchmark: "lifeside", system: `System ${n}`, synthetic: true };
      return site.ingest(site.write("run", { "manifest.json": manifest, "results.jsonl": results }));
    };
    let uploaded = 0;
    report("Uploading a run of 2,000 tasks", await medianMs(RUNS - 1, () => upload(uploaded++)), "ms");
    await site.read(BOARD);
    await upload(uploaded);
    report("A board of 200 runs of 2,000 clusters, after a new run", await msOf(() => site.read(BOARD)), "ms", 2000);
    report("… unchanged, as a page", await medianMs(21, () => site.render(BOARD)), "ms", 100);
    report("… unchanged, from the API", await medianMs(21, () => site.render(`/api/v1${BOARD}`)), "ms", 100);
  });
}
