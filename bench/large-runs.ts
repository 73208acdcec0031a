import { join } from "node:path";
import { paths } from "@/components/ui/paths";
import { BenchSite } from "./bench-site";
import { reference } from "./inputs";
import { node, report } from "./measure";
import { stallMs } from "./stall";

/** What a large real run has along each axis of the generator. It is measured at ten times that. */
const USUAL = {
  steps: 700,
  entries: 700,
  tasks: 2000,
  stepstasks: 500,
  facts: 50,
  answer: 2000,
  gold: 200,
  message: 5000,
  retrieved: 200,
  summary: 100,
  summarylen: 1000,
  trials: 150,
  slicevalues: 1000,
  slicenames: 50,
  abilities: 500,
  tracks: 100,
  metadata: 200,
  measures: 100,
  rubric: 100,
  claims: 200,
  name: 50,
  runs: 20,
  files: 200,
};

/** Everything that a visitor can ask of a run. */
async function addressesOf(site: BenchSite, run: string, small: string): Promise<string[]> {
  const page = (leaf: string): string => paths.runPage(run, leaf);
  const api = (leaf: string): string => `/api/v1${paths.run(run)}${leaf}`;
  const [, episode] = (await site.read(api("/tasks"))).match(/"episode":"(\w+)"/) ?? [];
  const always = [
    "/",
    "/runs",
    "/history",
    paths.run(run),
    ...["tasks", "failures", "episodes"].map(page),
    paths.task(run, "t0"),
    paths.compare([small, run]),
    ...["", "/tasks", "/tasks.csv", "/bundle"].map(api),
  ];
  if (!episode) return always;
  const ofEpisode = ["/steps/0", "/signal?task=t0&alpha=1", "/trail?follow=Mara"].map((leaf) =>
    api(`/episodes/${episode}${leaf}`),
  );
  const training = (await site.api(`/runs/${run}/training.jsonl`, undefined, { method: "HEAD" })).ok;
  return [
    ...always,
    page("entropy"),
    paths.episode(run, episode),
    ...ofEpisode,
    ...(training ? [api("/training.jsonl")] : []),
  ];
}

export async function largeRuns(): Promise<void> {
  const generator = reference("tools/make-large-run.mjs");
  if (!generator) return;
  const only = process.env.BENCH_AXES?.split(",");
  await BenchSite.with(async (site) => {
    const upload = async (axis: string, size: number): Promise<string> => {
      const folder = join(site.folder, axis);
      await node(generator, axis, String(size), folder);
      return site.ingest(folder);
    };
    // The first request for a page loads its code, whatever the run.
    const small = await upload("trials", 2);
    for (const path of await addressesOf(site, small, await upload("trials", 3))) await site.render(path);
    for (const [axis, usual] of Object.entries(USUAL).filter(([name]) => only?.includes(name) ?? true)) {
      const run = await upload(axis, 10 * usual);
      const stalls: { path: string; ms: number }[] = [];
      for (const path of await addressesOf(site, run, small)) stalls.push({ path, ms: await stallMs(site, path) });
      // The worst request is always shown, and so is every other that misses.
      for (const [at, { path, ms }] of stalls.sort((a, b) => b.ms - a.ms).entries()) {
        const address = path.replace(run, "ID").replace(small, "OTHER");
        if (at === 0 || ms > 500)
          report(`The longest stall with \`${axis}\` at ${10 * usual}: \`${address}\``, ms, "ms", 500);
      }
    }
  });
}
