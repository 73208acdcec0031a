import { join } from "node:path";
import { paths } from "@/components/ui/paths";
import { Dice } from "@/lib/local/sandbox/dice";
import { BenchSite } from "./bench-site";
import { SEED } from "./inputs";
import { medianMs, msOf, report } from "./measure";

const BUDGETS = 25;
const SEEDS = 4;
const TASKS = 2000;

export function experiments(): Promise<void> {
  return BenchSite.with(async (site) => {
    const key = Array.from({ length: TASKS }, (_, task) => ({ task, track: "memory-tracking", gold: "yes" }));
    await site.cli("key", "add", "lifeside", join(site.write("key", { "key.jsonl": key }), "key.jsonl"));
    const runs: string[] = [];
    for (let at = 0; at < BUDGETS * SEEDS; at++) {
      const dice = new Dice(SEED, at);
      const parameters = { budget: 100 * (1 + Math.floor(at / SEEDS)), seed: at % SEEDS };
      const results = key.map(({ task }) => ({
        task,
        answer: dice.chance(0.3 + parameters.budget / 5000) ? "yes" : "no",
      }));
      const manifest = { format: "memboard/1", benchmark: "lifeside", system: "Notes", parameters, synthetic: true };
      runs.push(await site.ingest(site.write("run", { "manifest.json": manifest, "results.jsonl": results })));
    }
    await site.idle();
    const page = (seeds?: string): Promise<string> => site.render(paths.experiments({ runs: runs.join(","), seeds }));
    // The page's code is loaded on its first request, which is no part of its work.
    await site.render(paths.experiments({ runs: runs[0] }));
    report("An experiment of 100 runs of 2,000 tasks, the first time", await msOf(page), "ms");
    report("… with seeds read as one", await medianMs(21, () => page()), "ms", 300);
    report("… with each run apart", await medianMs(21, () => page("apart")), "ms", 300);
  });
}
