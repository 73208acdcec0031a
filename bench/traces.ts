import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { coldPage, reactionMs, withBrowser } from "./browser";
import { floorIn } from "./floor";
import { SEED } from "./inputs";
import { BIN, median, msOf, node, percentile, repeat, report, workerMegabytes } from "./measure";

const POLICY = "retrieval";

/** The sandbox at LifeSide's size: about 110,000 tasks, and over 500 MB of sessions, snapshots and probes. */
export function traces(): Promise<void> {
  return BenchSite.with(async (site) => {
    const write = async (personas: number): Promise<{ key: string; run: string; seconds: number }> => {
      const key = join(site.folder, `sandbox-${personas}`);
      const { seconds } = await node(
        BIN,
        "sandbox",
        "--out",
        key,
        "--personas",
        String(personas),
        "--seed",
        String(SEED),
        "--policy",
        POLICY,
      );
      return { key, run: join(key, "runs", POLICY), seconds };
    };
    const [small, large] = [await write(200), await write(2000)];
    report("`memboard sandbox`, 2,000 personas and one policy", large.seconds, "s");
    const tenth = await node(BIN, "score", small.run, "--key", small.key);
    const floor = await floorIn(site.folder);
    const floorSeconds = floor && median(await repeat(3, floor.seconds));
    const whole = await node(BIN, "score", large.run, "--key", large.key);
    report("`memboard score` on that bundle of 110,000 tasks and 540 MB", whole.seconds, "s");
    if (floorSeconds) report("… as a multiple of the floor", whole.seconds / floorSeconds, "×", 5);
    report("… as a multiple of its time on 200 personas", whole.seconds / tenth.seconds, "×", 12);
    report("… its peak memory", whole.megabytes, "MB", 500);

    await site.cli("key", "add", "sandbox", large.key);
    let run = "";
    const ms = await msOf(async () => {
      run = await site.ingest(large.run);
    });
    report("Uploading it, first byte to browsable", ms / 1000, "s");
    if (floorSeconds) report("… as a multiple of the floor", ms / 1000 / floorSeconds, "×", 8);
    report("… the worker's peak memory", workerMegabytes(site.server?.pid), "MB", 500);
    for (const page of ["failures", "entropy"])
      report(`… its ${page} page, the first time`, await msOf(() => site.read(`/runs/${run}/${page}`)), "ms");
  });
}

const STEPS = 700;
const ENTRIES_A_STEP = 10;

/** Arrow keys in the explorer, near the end of a long episode. */
export function stepping(): Promise<void> {
  return BenchSite.with(async (site) => {
    const steps = Array.from({ length: STEPS }, (_, step) => ({
      episode: "long",
      step,
      messages: [{ role: "user", content: `Day ${step}, seed ${SEED}. ${"Much happened today. ".repeat(40)}` }],
      changes: Array.from({ length: ENTRIES_A_STEP }, (_, entry) => ({
        op: "add",
        id: `${step}.${entry}`,
        text: `Note ${entry} of day ${step}, in a sentence of ordinary length.`,
      })),
      probe: { entropy: 1 + Math.sin(step + SEED) / 2 },
    }));
    const results = [{ task: "t", episode: "long", gold: "Note 3 of day 12", answer: "I forget" }];
    const run = await site.ingest(
      site.write("long", {
        "manifest.json": { format: "memboard/1", synthetic: true },
        "results.jsonl": results,
        "steps.jsonl": steps,
      }),
    );
    await withBrowser(async (browser) => {
      const page = await coldPage(browser, site.url);
      await page.goto(`${site.url}/runs/${run}/tasks/t?step=${STEPS - 90}`, { waitUntil: "networkidle" });
      const times = await repeat(80, async () => {
        await page.waitForTimeout(100);
        return reactionMs(page, '[aria-label^="Memory after"]', () => page.keyboard.press("ArrowRight"));
      });
      report("Stepping through 700 steps with 7,000 entries, 95th percentile", percentile(times, 0.95), "ms", 50);
    });
  });
}
