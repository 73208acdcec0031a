import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Claim, Manifest } from "@/lib/core/bundle";
import { scoreLocally } from "@/lib/local/pipeline";
import { writeSandbox } from "@/lib/local/sandbox";
import { SAMPLE_POLICY } from "@/lib/local/sandbox/showcases";
import { bodyAt } from "@/lib/site/api/body";
import { withScratch } from "@/lib/site/store/scratch";
import { acceptUpload } from "@/lib/site/store/uploads";

export const SAMPLES = ["clean", "inflated"] as const;
type Sample = (typeof SAMPLES)[number];

const INFLATION = 0.15;

/**
 * Uploads a sandbox run as the user's own, with a claim of its true score or of a higher one.
 * Its key travels with it, so that it can be scored on a site that has none.
 */
export function submitSample(ownerId: string, sample: Sample): Promise<string> {
  return withScratch(async (scratch) => {
    const out = join(scratch, `sample-${sample}`);
    const [run] = (await writeSandbox({ out, policy: SAMPLE_POLICY })).runs;
    const file = join(run?.folder ?? out, "manifest.json");
    const [scored] = await scoreLocally({ path: out });
    const claims: Claim[] = (scored?.report.tracks ?? [])
      .slice(0, 2)
      .flatMap(({ track, metrics: { score } }, position) => {
        const added = sample === "inflated" && position === 0 ? INFLATION : 0;
        return score ? { track, metric: "score", value: Number((score.value + added).toFixed(3)) } : [];
      });
    const manifest = Manifest.parse(JSON.parse(await readFile(file, "utf8")));
    const system = sample === "clean" ? "Sample: a clean run" : "Sample: an inflated claim";
    await writeFile(file, JSON.stringify({ ...manifest, system, claims }));
    const { filename, stream } = await bodyAt(out);
    return acceptUpload({ ownerId, filename, body: { bytes: stream }, declared: {}, publish: false });
  });
}
