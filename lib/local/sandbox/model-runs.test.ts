import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { writeSandbox } from ".";
import { MODEL_RUNS, SHOWCASES } from "./showcases";

const rows = (folder, name) =>
  readFileSync(join(folder, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the real model's runs still fit the sandbox that a new site seeds", async () => {
  const key = folderWith();
  await writeSandbox({ out: key, policy: "no-memory" });
  const [summary, baseline] = [await score(MODEL_RUNS.summary, { key }), await score(MODEL_RUNS.baseline, { key })];
  for (const { report, codes } of [summary, baseline]) {
    expect(codes).toEqual(["missing-tasks"]);
    expect(report).toMatchObject({ reasoner: "SmolLM2-135M-Instruct", synthetic: true });
    expect(report.tracks).toMatchObject([{ track: "multi-hop", answered: 9 }]);
  }

  // Ids would still fit if the pages were reworded, so what the model read is compared too.
  const sessions = rows(key, "sessions.jsonl");
  const recorded = summary.episodes.filter(({ id }) => id.endsWith("archive-4"));
  expect(recorded).toHaveLength(27);
  for (const { id, steps, outline } of recorded) {
    const told = sessions.filter(({ episode }) => episode === id);
    expect(steps.map(({ messages }) => messages)).toEqual(told.map(({ messages }) => messages));
    expect(outline.filter(({ entropy }) => entropy?.value > 0)).toHaveLength(told.length);
  }

  const { system, cause } = SHOWCASES.find(({ benchmark }) => benchmark === "mmpo");
  expect(summary.report.system).toBe(system);
  expect(summary.report.causes[cause]).toBeGreaterThan(0);
});
