import { appendFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Site } from "../support/site";

const site = new Site({ NODE_OPTIONS: "--max-old-space-size=300" });
test.afterAll(() => site.remove());

test("600 MB go in, come out and score the same, in processes that could not hold them", async () => {
  const run = site.write("run", { "manifest.json": { format: "memboard/1", synthetic: true } });
  const retrieved = "A line of an invented diary.\n".repeat(3500);
  for (let task = 0; task < 6000; task++) {
    const line = { task, gold: "kite", answer: task % 4 ? "kite" : "owl", retrieved };
    appendFileSync(join(run, "results.jsonl"), `${JSON.stringify(line)}\n`);
  }
  await site.start();
  const token = await site.token("owner@example.org");
  const { id, tracks } = await site.submit(run, token);
  expect(tracks[0].metrics.score).toMatchObject({ value: 0.75, n: 6000 });

  const download = join(site.folder, "run.zip");
  await writeFile(download, (await site.api(`/runs/${id}/bundle`, token)).body);
  expect(statSync(download).size).toBeGreaterThan(600e6);
  expect(JSON.parse((await site.cli("score", download, "--json")).stdout).tracks).toEqual(tracks);
});
