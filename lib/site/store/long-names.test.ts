import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scoreUpload } from "@/lib/local/pipeline";
import { openDatabase } from "@/lib/local/sqlite";
import { requireRun } from "@/lib/site/queries/run";
import { DEFAULT_ENGINES } from "@/lib/testing/engines";
import { folderWith } from "@/lib/testing/files";
import { catalog, catalogFile, closeCatalog } from "./catalog";
import { migrate } from "./migrate";

const LONG = "x".repeat(100_000);

test("a long name that 0.1.0 stored is short on boards, in the history and on its run's page", async () => {
  const folder = folderWith();
  cpSync(join(import.meta.dirname, "fixtures/data-0.1.0"), folder, { recursive: true });
  Object.assign(process.env, DEFAULT_ENGINES, { MEMBOARD_DATA: folder });
  onTestFinished(closeCatalog);
  const db = openDatabase(catalogFile());
  db.prepare(
    `UPDATE Scoring SET system = @name, manifest = json_set(manifest, '$.system', @name), report = json_set(report, '$.system', @name)`,
  ).run({ name: LONG });
  db.prepare(
    "INSERT INTO Act (id, at, actorName, kind, summary, isPublic) VALUES ('e', 0, 'a', 'published', ?, 1)",
  ).run(LONG);
  db.close();
  await migrate();

  const { runId, system } = await catalog().scoring.findFirstOrThrow({
    where: { run: { publishedAt: { not: null } } },
  });
  const { scoring } = await requireRun({ user: null }, runId);
  expect([system, scoring.report.system, scoring.manifest.system].map(({ length }) => length)).toEqual([500, 500, 500]);
  const event = await catalog().historyEvent.findUniqueOrThrow({ where: { id: "e" }, select: { summary: true } });
  expect(event.summary).toHaveLength(4001);
});

test("a run past the limits is refused when new, and still scored again if it was accepted before", async () => {
  const results = Array.from({ length: 501 }, (_, n) => ({ task: `t${n}`, reward: 1, slices: { [`s${n}`]: "x" } }));
  const files = (system) => ({ "manifest.json": { format: "memboard/1", system }, "results.jsonl": results });
  const work = (location) => ({
    source: { location },
    declared: {},
    benchmarks: [],
    keyFor: async () => ({ key: null }),
    packFor: () => null,
  });
  const oversized = work(folderWith(files(LONG)));
  await expect(scoreUpload(oversized)).rejects.toThrow("past the limit");
  const [{ report }] = await scoreUpload({ ...oversized, wasAccepted: true });
  expect([report.system.length, report.tracks[0].answered]).toEqual([500, 501]);
});
